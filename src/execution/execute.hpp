// Running a pass, and stepping in before that happens.
#pragma once

#include <functional>
#include <memory>

#include "pipeline/recorded_pass.hpp"

namespace quadrille::detail {

void run_stages(const RecordedPass& pass);

/// For its lifetime, the passes that this thread executes go to `run` instead, apart from any that
/// their shaders execute.
class Interception {
public:
    explicit Interception(std::function<void(const RecordedPass&)> run);
    ~Interception();
    Interception(const Interception&) = delete;
    Interception& operator=(const Interception&) = delete;

private:
    friend void execute(const RecordedPass& pass);

    std::function<void(const RecordedPass&)> run_;
    Interception* outer_;
};

/// A copy that shades every covered quad in order, and whose `states[i]` is for `draws[i]` alone.
/// It borrows the original's inputs and bindings.
std::unique_ptr<RecordedPass> classic_copy(const RecordedPass& pass);

}  // namespace quadrille::detail

// A pass's load and store operations, as they apply to each of its batches.
#pragma once

#include <vector>

#include "raster/attachments.hpp"

namespace quadrille::detail {

class TransferPlan {
public:
    explicit TransferPlan(const RecordedPass& pass);

    /// Each call is for the next batch.
    const Transfers& next(bool is_last);

private:
    Surface waiting_place(const Transfer& whole, Format format);

    const RecordedPass& pass_;
    Transfers whole_, current_;
    bool started_ = false;
    std::vector<AnyTexture> temporaries_;
};

}  // namespace quadrille::detail

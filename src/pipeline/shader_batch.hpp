// The rows that the engine and a shader pass a batch of invocations through.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <quadrille/shader/runner.hpp>
#include <quadrille/shader/storage.hpp>
#include <quadrille/shader/trace.hpp>

#include "simd/group.hpp"
#include "support/parallel.hpp"

namespace quadrille::detail {

inline constexpr std::size_t batch_groups = batch_lanes / Group::size;

class ShaderBatch {
public:
    /// Makes room for this shader's rows.
    void prepare(const Shader& shader) {
        input_rows_ = shader.inputs.size() * (shader.takes_derivatives ? 3 : 1);
        rows_.resize(std::max(rows_.size(), builtin_rows + input_rows_ + shader.outputs.size()));
    }

    Row& builtin(Tag tag) { return rows_[static_cast<std::size_t>(tag)]; }
    Row& kept() { return rows_[kept_row]; }
    Row* inputs() { return rows_.data() + builtin_rows; }
    Row* outputs() { return inputs() + input_rows_; }
    [[nodiscard]] std::size_t input_rows() const { return input_rows_; }

    /// For each group, which lanes are live. One warp past the last group must say none.
    std::array<std::uint16_t, batch_groups + Warp::size / Group::size> live{};

    [[nodiscard]] std::size_t live_count() const {
        std::size_t count = 0;
        for (const LaneBits lanes : live) count += count_of(lanes);
        return count;
    }

    void run(const Shader& shader, const void* bindings, std::size_t lanes, bool may_store,
             void* position_source = nullptr, Trace* trace = nullptr) {
        // A shader may itself draw, or throw.
        struct Spelling {
            bool outer;
            ~Spelling() { in_wide_shader = outer; }
        };
        const Spelling spelling{std::exchange(in_wide_shader, shader.wide)};
        const Invocations invocations{shader.callable, bindings,        0,        lanes,
                                      live.data(),     rows_.data(),    inputs(), outputs(),
                                      may_store,       position_source, trace};
        if (OnThisThread::current() != nullptr) return run_one_by_one(shader, invocations);
        shader.run(invocations);
    }

    /// Runs the first `count` lanes, all of them live.
    void run_all(const Shader& shader, const void* bindings, std::size_t count, bool may_store) {
        live.fill(0);
        std::fill_n(live.begin(), count / Group::size, first_lanes(Group::size));
        live[count / Group::size] = static_cast<std::uint16_t>(first_lanes(count % Group::size));
        run(shader, bindings, count, may_store);
    }

private:
    static void run_one_by_one(const Shader& shader, Invocations invocations);

    std::vector<Row> rows_;
    std::size_t input_rows_ = 0;
};

}  // namespace quadrille::detail

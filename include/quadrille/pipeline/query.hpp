// Counts that a pass reports back. They never depend on threading.
#pragma once

#include <cstdint>
#include <memory>

namespace quadrille {

struct Statistics {
    std::uint64_t vertices = 0;              ///< Read by the draws: count × instances.
    std::uint64_t primitives = 0;            ///< Assembled from them. A quad is two triangles.
    std::uint64_t vertex_invocations = 0;    ///< Fewer than `vertices` where indices repeat.
    std::uint64_t clipper_primitives = 0;    ///< Leaving the clipper, before culling.
    std::uint64_t fragment_invocations = 0;  ///< Without helper lanes.
    std::uint64_t helper_lanes = 0;          ///< Uncovered lanes of the quads that were shaded.
    std::uint64_t samples_passed = 0;        ///< That passed every test.

    bool operator==(const Statistics&) const = default;
};

/// A shared handle to a result, which each run of the pass that names it replaces.
template <class Result>
class Query {
public:
    Query() = default;
    Query(const Query&) = default;
    Query& operator=(const Query&) = default;
    ~Query() = default;

    [[nodiscard]] Result result() const { return *result_; }
    [[nodiscard]] const std::shared_ptr<Result>& storage() const { return result_; }

private:
    std::shared_ptr<Result> result_ = std::make_shared<Result>();
};

/// Asking for statistics turns off all skipping of hidden fragments, so that they describe the
/// classic pipeline: every covered quad is shaded, in submission order.
using StatisticsQuery = Query<Statistics>;

/// The samples that passed every test, summed over the pass's draws that name the query.
using OcclusionQuery = Query<std::uint64_t>;

}  // namespace quadrille

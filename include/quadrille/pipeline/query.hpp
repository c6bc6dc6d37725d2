// What a pass reports back. Statistics and occlusion counts never depend on threading.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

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

/// Where a pass's time went, and how much the engine really shaded. Times are in seconds, summed
/// over the threads. Unlike the other results, they vary from run to run.
struct Profile {
    double serial = 0;    ///< Planning and hand-overs, during which the other threads have no work.
    double assembly = 0;  ///< Reading indices and forming primitives.
    double vertex = 0;    ///< Fetching attributes, the vertex shader and projection.
    double binning = 0;   ///< Clipping, culling and sorting into rows of tiles.
    double raster = 0;    ///< Set-up, coverage, early tests and visibility.
    double interpolation = 0;
    double fragment = 0;     ///< The fragment shader, with its texture reads.
    double merge = 0;        ///< Late tests, blending and writes to the tile.
    double attachments = 0;  ///< Clearing, loading, resolving and storing tiles.

    std::uint64_t primitives = 0;  ///< Assembled.
    std::uint64_t fragments =
        0;  ///< Shaded, not counting helper lanes or hidden ones that were skipped.
    std::uint64_t lanes = 0;  ///< That the fragment shader ran on: helpers and idle ones too.

    /// Calls `visit(name, seconds)` for each stage, in pipeline order.
    template <class Visit>
    void for_each_stage(Visit visit) const {
        for (const auto& [name, stage] : stages) visit(name, this->*stage);
    }

    static constexpr std::array<std::pair<std::string_view, double Profile::*>, 9> stages{
        {{"serial", &Profile::serial},
         {"assembly", &Profile::assembly},
         {"vertex", &Profile::vertex},
         {"binning", &Profile::binning},
         {"raster", &Profile::raster},
         {"interpolation", &Profile::interpolation},
         {"fragment", &Profile::fragment},
         {"merge", &Profile::merge},
         {"attachments", &Profile::attachments}}};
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

/// A profile changes nothing that the engine does, but reading the clock slows it a little.
using ProfileQuery = Query<Profile>;

/// The samples that passed every test, summed over the pass's draws that name the query.
using OcclusionQuery = Query<std::uint64_t>;

}  // namespace quadrille

// Takes lists of fragments through interpolation, the shader and the merge, a batch at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "pipeline/stage_clock.hpp"
#include "raster/merge.hpp"

namespace quadrille::detail {

class FragmentStage {
public:
    void begin_tile(Tile& tile, const Framebuffer& framebuffer, const Interpolant* primitives,
                    StageClock& clock);

    /// Until this is called, the tile's primitives are taken to have a w of 1.
    void expect_perspective() { batch_.has_perspective = true; }

    /// Each is for one draw, in order.
    void shade_blocks(const Draw& draw, std::span<const Key> keys, const Coverage* coverage);
    void shade_quads(const Draw& draw, std::span<const Key> keys, const std::uint32_t* coverage);

    /// Shades the blocks as they are if they are nearly full, and otherwise packs their quads.
    void shade_in_order(const Draw& draw, std::span<const Key> keys, const Coverage* coverage,
                        QuadList& spare);

    /// For the shader that is running: see `position_rows`.
    const Row* position();

    /// What the draws with `Shading::before_tests` have added up to.
    Statistics counted;

private:
    void begin_draw(const Draw& draw, bool whole_blocks);
    void set_entries(std::size_t first, const Uints& keys);
    void set_coverage(const Coverage* coverage);
    void shade_batch();
    void shade_once();
    void pack(Row& row);
    void run_plain(const Shader& shader, Trace* trace);
    void count_lanes(const Shader& shader);

    Tile* tile_ = nullptr;
    StageClock* clock_ = nullptr;
    const Framebuffer* framebuffer_ = nullptr;
    const DrawState* state_ = nullptr;
    std::vector<ColorMerge> merges_;
    FragmentBatch batch_;
    std::optional<std::size_t> sample_;  ///< Set while the shader runs once per sample.
    ShaderBatch rows_;
    bool is_packed_ = false;
    std::array<std::uint16_t, tile_blocks> last_group_{};
};

}  // namespace quadrille::detail

// Keeps what a pass's draws add to its record within the options' limits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <quadrille/inspect/inspection.hpp>

#include "inspect/recording/budget.hpp"

namespace quadrille::detail {

class Ledger {
public:
    /// `budget` and `writes_left` are shared by all the passes.
    Ledger(PassRecord& pass, const InspectOptions& options, Budget& budget,
           std::size_t& writes_left);

    [[nodiscard]] bool wants_quad_at(UVec2 pixel) const;
    void add_quad(QuadRecord quad);
    void add_write(std::uint32_t draw, std::size_t attachment, const PixelWrite& write);

    /// Puts the quads in order, and pays for them.
    void close();

private:
    void shrink_detail();

    PassRecord& pass_;
    Budget& budget_;
    std::size_t max_quads_, max_quad_bytes_;
    std::size_t quad_bytes_ = 0;
    std::size_t& writes_left_;
    /// For each attachment and pixel, its place in the writes of the last draw that wrote it.
    std::vector<std::vector<std::uint32_t>> last_write_;
};

}  // namespace quadrille::detail

// Runs the vertex shader over an assembled segment, and projects what it returns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "geometry/assembly.hpp"
#include "geometry/screen.hpp"
#include "pipeline/shader_batch.hpp"

namespace quadrille::detail {

/// A list that grows but never shrinks or refills its memory, and has room for a group past its
/// end.
class WordBuffer {
public:
    /// Returns where the new words start. Pointers into the buffer may no longer hold.
    std::size_t extend(std::size_t count, std::size_t overrun = Group::size) {
        if (size_ + count + overrun > words_.size())
            words_.resize(std::max(2 * words_.size(), size_ + count + overrun));
        return std::exchange(size_, size_ + count);
    }
    void shrink_to(std::size_t size) { size_ = size; }

    [[nodiscard]] std::size_t size() const { return size_; }
    std::uint32_t* at(std::size_t offset) { return words_.data() + offset; }
    [[nodiscard]] const std::uint32_t* at(std::size_t offset) const {
        return words_.data() + offset;
    }

private:
    std::vector<std::uint32_t> words_;
    std::size_t size_ = 0;
};

class VertexStage {
public:
    /// Appends the shaded vertices to `vertices`, and returns where they start.
    std::size_t shade(const Draw& draw, const ScreenMapping& mapping, const Assembly& assembly,
                      WordBuffer& vertices);

    /// For the clipper: x, y, z and w, then the clip distances, of the vertices just shaded.
    [[nodiscard]] float clip_value(std::size_t which, std::size_t vertex) const {
        return std::bit_cast<float>(*clip_values_.at(which * clip_stride_ + vertex));
    }

private:
    void project(const PipelineData& pipeline, const ScreenMapping& mapping, std::size_t first,
                 std::size_t count, std::uint32_t* out);

    ShaderBatch batch_;
    WordBuffer clip_values_;
    std::size_t clip_stride_ = 0;
};

}  // namespace quadrille::detail

// A draw's attributes, matched to its vertex shader's input and checked against its numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <quadrille/pipeline/draw_call.hpp>
#include <quadrille/pipeline/state.hpp>
#include <quadrille/shader/runner.hpp>

#include "resource/format_table.hpp"

namespace quadrille::detail {

class UseList;

/// Fills up to four consecutive rows of the shader's input from one place in each element.
struct Fetch {
    const std::byte* bytes;  ///< Of element 0.
    std::uint32_t stride;
    std::uint64_t elements;  ///< Later ones read as zero.
    Step step;
    Indices::View indices;
    std::size_t row, rows;
    std::optional<Packing> packing;  ///< None if the words need no decoding.
};

class VertexInput {
public:
    /// `owner` names the pipeline or command, for errors.
    VertexInput(const std::string& owner, const Shader& shader, const Attributes& attributes,
                UseList& uses);

    /// The call's numbers with their defaults filled in. Throws if they overrun a buffer.
    [[nodiscard]] DrawArguments arguments_of(const DrawCall& call, Topology topology) const;

    [[nodiscard]] const std::vector<Fetch>& fetches() const { return fetches_; }
    [[nodiscard]] bool steps_per_face() const { return limit(Step::face).has_value(); }
    [[nodiscard]] bool steps_per_instance() const { return limit(Step::instance).has_value(); }

private:
    /// The attribute that runs out first.
    struct Limit {
        std::uint64_t steps;
        std::size_t attribute;
        const Resource* buffer;
    };

    void add(std::size_t number, const AttributeEntry& entry, const Slot& field, std::size_t row);
    void check_limit(Step step, std::string_view what, std::uint64_t first,
                     std::uint64_t count) const;
    [[nodiscard]] const std::optional<Limit>& limit(Step step) const {
        return limits_[static_cast<std::size_t>(step)];
    }

    std::string owner_;
    std::vector<Fetch> fetches_;
    std::array<std::optional<Limit>, 3> limits_;
};

/// How primitives are laid out in a draw's run of vertices or indices.
struct Pattern {
    std::uint32_t size, stride;  ///< The positions in one, and from one to the next.

    explicit constexpr Pattern(Topology topology)
        : size{topology == Topology::points       ? 1U
               : topology <= Topology::line_strip ? 2U
               : topology == Topology::quads      ? 4U
                                                  : 3U},
          stride{topology == Topology::line_strip || topology == Topology::triangle_strip ? 1
                                                                                          : size} {}

    [[nodiscard]] constexpr bool is_strip() const { return stride < size; }
    [[nodiscard]] constexpr std::uint32_t faces_in(std::uint32_t count) const {
        return count < size ? 0 : (count - size) / stride + 1;
    }
    [[nodiscard]] constexpr std::uint32_t positions_in(std::uint32_t faces) const {
        return (faces - 1) * stride + size;
    }
};

/// Reads an indirect draw's arguments. If they overrun the indices, the count is 0.
DrawArguments read_indirect(const std::byte* arguments, const Indices::View& indices);
/// Where they lie. Throws if that is beyond the buffer.
const std::byte* locate(const Indirect& indirect, UseList& uses);

}  // namespace quadrille::detail

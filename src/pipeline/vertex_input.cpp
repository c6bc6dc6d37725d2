#include "pipeline/vertex_input.hpp"

#include <algorithm>
#include <cstring>

#include <quadrille/draw.hpp>

#include "pipeline/hazards.hpp"
#include "pipeline/vertex_formats.hpp"
#include "support/message.hpp"

namespace quadrille {
namespace detail {
namespace {

VertexFormat format_of(const Slot& field) {
    const VertexFormat one = field.type == ScalarType::f32   ? VertexFormat::float32
                             : field.type == ScalarType::u32 ? VertexFormat::uint32
                             : field.type == ScalarType::i32 ? VertexFormat::sint32
                                                             : VertexFormat::bool8;
    return static_cast<VertexFormat>(static_cast<int>(one) + field.components - 1);
}

std::size_t count_fields(Layout layout) {
    return static_cast<std::size_t>(std::count_if(
        layout.begin(), layout.end(), [](const Slot& slot) { return slot.component == 0; }));
}

std::uint64_t count_elements(std::size_t buffer_size, std::size_t offset, std::size_t stride,
                             std::size_t bytes) {
    if (offset > buffer_size || bytes > buffer_size - offset) return 0;
    return stride == 0 ? UINT64_MAX : (buffer_size - offset - bytes) / stride + 1;
}

/// Whether `next` carries straight on from `last`, in memory and in the rows.
bool continues(const Fetch& last, const Fetch& next) {
    return !last.packing && !next.packing && last.bytes + 4 * last.rows == next.bytes &&
           last.stride == next.stride && last.elements == next.elements && last.step == next.step &&
           !last.indices && !next.indices;
}

}  // namespace

VertexInput::VertexInput(const std::string& owner, const Shader& shader,
                         const Attributes& attributes, UseList& uses)
    : owner_{owner} {
    const std::size_t given = attributes.list() ? attributes.list()->size() : 0;
    if (given < count_fields(shader.inputs)) {
        fail(ErrorCode::attribute_missing, owner, ": the vertex shader's input has ",
             count_fields(shader.inputs), " fields, but attributes has ", given,
             ". Pass a buffer of vertices or an Attribute for each field; uniforms go in the "
             "shader's second parameter.");
    }
    std::size_t row = 0;
    for (std::size_t number = 0; row < shader.inputs.size();
         row += shader.inputs[row].components, ++number) {
        const AttributeEntry& entry = (*attributes.list())[number];
        add(number, entry, shader.inputs[row], row);
        uses.add(entry.attribute.source.handle());
        if (entry.attribute.indices.handle()) uses.add(*entry.attribute.indices.handle());
    }
}

void VertexInput::add(std::size_t number, const AttributeEntry& entry, const Slot& field,
                      std::size_t row) {
    const Attribute& attribute = entry.attribute;
    const Resource& buffer = *attribute.source.handle().resource;
    const FormatInfo& format = info(attribute.format.value_or(format_of(field)));
    const Packing& packing = format.packing;
    if (packing.scalar() != field.type ||
        (entry.from_struct && packing.channel_count() != field.components)) {
        fail(ErrorCode::attribute_type, owner_, ": attribute ", number, ", from ", buffer.name,
             ", is ", format.name, ", but that field of the vertex shader's input is ",
             info(format_of(field)).name,
             ". Give them the same type, and list the attributes in the order of the fields. To "
             "read more or fewer components, describe it as an Attribute.");
    }
    const std::size_t stride = attribute.stride.value_or(packing.bytes);
    if (stride != 0 && (stride < packing.bytes || stride > UINT32_MAX)) {
        fail(ErrorCode::attribute_layout, owner_, ": attribute ", number, "'s stride is ", stride,
             ", but one ", format.name, " is ", +packing.bytes,
             " bytes. Give the distance between elements in bytes, or 0 to repeat one.");
    }

    const std::uint64_t elements =
        count_elements(buffer.size, attribute.offset, stride, packing.bytes);
    const Indices::View& indices = attribute.indices.view();
    const Limit own{indices ? indices.count : elements, number,
                    indices ? attribute.indices.handle()->resource.get() : &buffer};
    std::optional<Limit>& least = limits_[static_cast<std::size_t>(attribute.step)];
    if (!least || own.steps < least->steps) least = own;

    const bool plain_words =
        packing.channels[0].bits == 32 && packing.channel_count() >= field.components;
    Fetch fetch{buffer.bytes + (elements == 0 ? 0 : attribute.offset),
                static_cast<std::uint32_t>(stride),
                elements,
                attribute.step,
                indices,
                row,
                field.components,
                plain_words ? std::nullopt : std::optional{packing}};
    // One load fetches four words, whichever fields they belong to.
    if (!fetches_.empty() && continues(fetches_.back(), fetch)) {
        const std::size_t moved = std::min(fetch.rows, 4 - fetches_.back().rows);
        fetches_.back().rows += moved;
        fetch.bytes += 4 * moved;
        fetch.row += moved;
        fetch.rows -= moved;
    }
    if (fetch.rows > 0) fetches_.push_back(fetch);
}

void VertexInput::check_limit(Step step, std::string_view what, std::uint64_t first,
                              std::uint64_t count) const {
    const std::optional<Limit>& least = limit(step);
    if (least && count > 0 && first + count > least->steps) {
        fail(ErrorCode::draw_range, owner_, ": the draw reads ", count, " ", what, " from number ",
             first, " on, but attribute ", least->attribute, ", from ", least->buffer->name,
             ", has ", least->steps, ". Draw fewer, or supply more data.");
    }
}

DrawArguments VertexInput::arguments_of(const DrawCall& call, Topology topology) const {
    const Indices::View& indices = call.indices.view();
    const auto bounded = [this](Step step) {
        return limit(step) && limit(step)->steps != UINT64_MAX;
    };
    const auto rest = [](std::uint64_t size, std::uint32_t first) {
        return static_cast<std::uint32_t>(
            std::min<std::uint64_t>(size - std::min<std::uint64_t>(size, first), UINT32_MAX));
    };
    if (!call.count && !indices && !bounded(Step::vertex)) {
        fail(ErrorCode::draw_range, owner_,
             ": the draw's count is not set, and it has no indices or attributes to count. Set "
             "count.");
    }
    if (!indices && call.base_vertex != 0) {
        fail(ErrorCode::draw_range, owner_, ": the draw's base_vertex is ", call.base_vertex,
             ", but it has no indices to add that to. Set first instead.");
    }
    const DrawArguments arguments{
        call.count ? *call.count
                   : rest(indices ? indices.count : limit(Step::vertex)->steps, call.first),
        call.instances            ? *call.instances
        : bounded(Step::instance) ? rest(limit(Step::instance)->steps, call.first_instance)
                                  : 1,
        call.first, call.base_vertex, call.first_instance};

    if (indices && std::uint64_t{call.first} + arguments.count > indices.count) {
        fail(ErrorCode::draw_range, owner_, ": the draw's first is ", call.first,
             " and its count is ", arguments.count, ", but ", call.indices.handle()->resource->name,
             " has ", indices.count, " indices. Draw fewer, or supply more.");
    }
    if (!indices) check_limit(Step::vertex, "vertices", call.first, arguments.count);
    check_limit(Step::instance, "instances", call.first_instance, arguments.instances);
    // Restarts leave an indexed strip with fewer faces than its length suggests.
    if (steps_per_face() && !(indices && Pattern{topology}.is_strip()))
        check_limit(Step::face, "faces", 0, Pattern{topology}.faces_in(arguments.count));
    return arguments;
}

void check_is_read(std::size_t attribute, Layout inputs) {
    if (attribute >= count_fields(inputs)) {
        fail(ErrorCode::attribute_layout, "draw: an argument starts at attribute ", attribute,
             ", but the vertex shader's input has ", count_fields(inputs),
             " fields, so nothing would read it. If it holds indices, pass Indices{buffer}; "
             "otherwise leave it out.");
    }
}

DrawArguments read_indirect(const std::byte* arguments, const Indices::View& indices) {
    DrawArguments read;
    std::memcpy(&read, arguments, sizeof read);
    if (indices && std::uint64_t{read.first} + read.count > indices.count) read.count = 0;
    return read;
}

const std::byte* locate(const Indirect& indirect, UseList& uses) {
    check_range(indirect.arguments, sizeof(DrawArguments), indirect.index, 1);
    uses.add(indirect.arguments.handle());
    return indirect.arguments.handle().resource->bytes + indirect.index * sizeof(DrawArguments);
}

}  // namespace detail

Indices::Indices(const AnyBuffer& buffer, std::uint32_t width, std::size_t first,
                 std::size_t stride)
    : handle_{buffer.handle()} {
    detail::check_range(buffer, width, first, 0);
    if (stride == 0 || stride > UINT16_MAX) {
        detail::fail(ErrorCode::index_layout, "indices from ", handle_->resource->name,
                     ": stride is ", stride, ". Choose from 1 to ", UINT16_MAX, " elements.");
    }
    const std::size_t count = (buffer.size_bytes() / width - first + stride - 1) / stride;
    view_ = {handle_->resource->bytes + first * width, static_cast<std::uint32_t>(count), width,
             static_cast<std::uint32_t>(stride) * width};
}

Attributes::Attributes(const Attribute& attribute)
    : list_{std::make_shared<const List>(List{{attribute}})} {}

Attributes::Attributes(std::initializer_list<Attributes> parts) {
    List joined;
    for (const Attributes& part : parts) {
        if (part.list_) joined.insert(joined.end(), part.list_->begin(), part.list_->end());
    }
    list_ = std::make_shared<const List>(std::move(joined));
}

Attributes::Attributes(const AnyBuffer& buffer, const detail::ElementLayout& layout, Step step,
                       const Indices& indices) {
    List fields;
    for (std::size_t i = 0; i < layout.slots.size(); i += layout.slots[i].components) {
        fields.push_back({{buffer, detail::format_of(layout.slots[i]), layout.offsets[i],
                           layout.size, step, indices},
                          true});
    }
    list_ = std::make_shared<const List>(std::move(fields));
}

}  // namespace quadrille

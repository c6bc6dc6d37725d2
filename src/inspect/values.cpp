#include <quadrille/inspect/values.hpp>

#include <stdexcept>

#include "inspect/names.hpp"
#include "support/message.hpp"

namespace quadrille {

using detail::message;

std::span<const double> detail::field_in(std::span<const Field> fields, std::span<const double> row,
                                         std::size_t field, const Field& wanted) {
    if (field >= fields.size()) {
        throw std::out_of_range{message("there is no field ", field, ": the shader has ",
                                        counted(fields.size(), "field"), " there, counted from 0")};
    }
    if (fields[field].type != wanted.type || fields[field].components != wanted.components) {
        throw std::invalid_argument{message("field ", field, " has type ", spell(fields[field]),
                                            ", but was read as ", spell(wanted))};
    }
    std::size_t first = 0;
    for (const Field& earlier : fields.first(field)) first += earlier.components;
    if (first >= row.size()) {
        throw std::out_of_range{
            message("this lane has no value for field ", field,
                    ": its shader does not take it, or did not run for this helper")};
    }
    return row.subspan(first, wanted.components);
}

RecordedVertex vertex_at(const DrawRecord& draw, std::size_t row) {
    const VertexTable& table = draw.vertices;
    if (row >= table.size()) {
        throw std::out_of_range{message("there is no vertex row ", row, ": the draw has ",
                                        detail::counted(table.size(), "row"))};
    }
    return {&table, std::span{table.inputs}.subspan(row * table.input_width, table.input_width),
            std::span{table.outputs}.subspan(row * table.output_width, table.output_width)};
}

std::vector<float> RecordedLane::levels() const {
    std::vector<float> levels;
    for (const Probed& each : record->probes) {
        if (draw->probes[each.probe].texture)
            levels.insert(levels.end(), each.count, static_cast<float>(each.values[0]));
    }
    return levels;
}

std::vector<RecordedLane> lanes_at(const PassRecord& pass, std::uint32_t x, std::uint32_t y) {
    const PixelRegion& known = pass.detail;
    if (x - known.x >= known.width || y - known.y >= known.height) {
        throw std::out_of_range{message("pixel (", x, ", ", y,
                                        ") is outside the lanes that were recorded, ",
                                        detail::spell(known), ". Set InspectOptions::region.")};
    }
    std::vector<RecordedLane> lanes;
    for (const QuadRecord& quad : pass.quads) {
        if (quad.x == x - x % 2 && quad.y == y - y % 2)
            lanes.push_back({&pass.draws[quad.draw], &quad, &quad.lanes[y % 2 * 2 + x % 2]});
    }
    return lanes;
}

}  // namespace quadrille

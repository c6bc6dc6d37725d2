#include "model/obj/mtl_screen.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "io/lower_case.hpp"
#include "model/files.hpp"
#include "model/messages.hpp"
#include "model/obj/statements.hpp"

namespace quadrille::loader {
namespace {

enum class Value { color, number, map };

struct Property {
    std::string_view keyword;
    Value value;
};

constexpr std::array<Property, 12> properties{{{"Kd", Value::color},
                                               {"Ks", Value::color},
                                               {"Ke", Value::color},
                                               {"Ns", Value::number},
                                               {"Pr", Value::number},
                                               {"Pm", Value::number},
                                               {"d", Value::number},
                                               {"Tr", Value::number},
                                               {"map_Kd", Value::map},
                                               {"map_Ke", Value::map},
                                               {"norm", Value::map},
                                               {"map_d", Value::map}}};

/// `count` numbers. One alone stands for all of them.
std::optional<std::string> screen_numbers(const Statement& statement, std::size_t count) {
    const auto& words = statement.words;
    if (words.size() != 1 && words.size() < count) return std::nullopt;
    if (!std::all_of(words.begin(), words.end(), is_number)) return std::nullopt;
    std::string text;
    for (std::size_t i = 0; i < count; ++i) append_number(text, words[words.size() == 1 ? 0 : i]);
    return text;
}

struct Map {
    std::string options, image;
};

/// Options, of which -s, -o and -clamp are kept, and then a file name.
std::optional<Map> screen_map(const Statement& statement) {
    const auto& words = statement.words;
    if (words.empty()) return std::nullopt;
    const std::size_t last = words.size() - 1;

    std::string text;
    std::size_t i = 0;
    while (i + 1 < last && words[i].starts_with('-')) {
        const std::string option = detail::lower_case(words[i++]);
        const bool is_vector = option == "-s" || option == "-o";
        const std::size_t most = is_vector || option == "-t" ? 3 : option == "-mm" ? 2 : 1;
        const std::size_t first = i++;
        while (i < last && i - first < most && is_number(words[i])) ++i;

        if (option == "-clamp") text.append(" -clamp ").append(detail::lower_case(words[first]));
        if (is_vector) {
            if (!is_number(words[first])) return std::nullopt;
            text.append(" ").append(option);
            const std::string_view omitted = option == "-s" ? "1" : "0";
            for (std::size_t j = first; j < first + 3; ++j) {
                append_number(text, j < i ? words[j] : omitted);
            }
        }
    }
    return Map{text, std::string{statement.name(i)}};
}

}  // namespace

std::vector<ScreenedMaterial> screen_mtl(const std::filesystem::path& file, Warnings& warnings) {
    std::vector<ScreenedMaterial> materials;
    StatementReader reader{file, to_text(file, read_file(file))};
    while (const Statement* statement = reader.next()) {
        if (statement->keyword == "newmtl") {
            materials.push_back({.name = std::string{statement->name()}});
        }
        if (materials.empty()) continue;
        ScreenedMaterial& material = materials.back();
        const auto map = names_image(statement->keyword) ? screen_map(*statement) : std::nullopt;
        if (map) material.images.push_back(map->image);

        const auto* property = std::find_if(properties.begin(), properties.end(), [&](auto& p) {
            return detail::lower_case(p.keyword) == statement->keyword;
        });
        if (property == properties.end()) continue;

        std::optional<std::string> value;
        if (property->value != Value::map) {
            value = screen_numbers(*statement, property->value == Value::color ? 3 : 1);
        } else if (map) {
            value = map->options + ' ' + map->image;
        }
        if (!value) {
            warnings.add(file,
                         "skipped " + quote(property->keyword) + ", whose value " +
                             quote(statement->name()) + " is not valid.",
                         statement->line);
            continue;
        }
        material.text.append(property->keyword).append(*value).append("\n");
        material.has_diffuse |= property->keyword == "Kd";
        material.has_shininess |= property->keyword == "Ns";
        material.has_roughness |= property->keyword == "Pr";
    }
    return materials;
}

}  // namespace quadrille::loader

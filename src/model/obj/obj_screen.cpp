#include "model/obj/obj_screen.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "io/lower_case.hpp"
#include "model/messages.hpp"
#include "model/obj/index_screen.hpp"
#include "model/obj/statements.hpp"
#include "support/message.hpp"

namespace quadrille::loader {
namespace {

/// Statements that do not change how a model looks.
constexpr std::array<std::string_view, 10> harmless_keywords{
    "o", "g", "mg", "vp", "lod", "bevel", "c_interp", "d_interp", "usemap", "maplib"};

/// Cutting up a concave face takes time quadratic in its corners.
constexpr std::size_t max_face_corners = 65536;
/// Stray prose would otherwise give a warning for each line.
constexpr int max_unknown_keywords = 20;

/// How C libraries print NaN: "nan", "-nan(ind)", "-1.#IND00", "1.#QNAN".
bool is_printed_nan(std::string_view word) {
    // Every spelling has an N and no number does, which spares nearly all words the search.
    if (std::ranges::none_of(word, [](char c) { return c == 'n' || c == 'N'; })) return false;
    return detail::lower_case(word).find("nan") != std::string::npos ||
           word.find("#IND") != std::string_view::npos;
}

class Screen {
public:
    Screen(const std::filesystem::path& file, Warnings& warnings)
        : file_{file}, warnings_{warnings}, indices_{file} {}

    ScreenedObj run(std::string text) {
        StatementReader reader{file_, std::move(text)};
        result_.text.reserve(reader.file_size() + 1);
        constexpr std::size_t bytes_per_face = 24;  // A low guess, with its share of vertices.
        result_.elements.reserve(reader.file_size() / bytes_per_face);
        while ((statement_ = reader.next()) != nullptr) screen_statement();

        indices_.check_highest();
        if (result_.has_color.empty()) {
            throw ModelError{located(file_,
                                     "there is no geometry: no line starts with \"v\". Is this an "
                                     "OBJ, glTF or GLB file?")};
        }
        return std::move(result_);
    }

private:
    void screen_statement() {
        const std::string_view keyword = statement_->keyword;
        if (keyword == "v") {
            screen_position();
        } else if (keyword == "vt") {
            if (!screen_nan(Attribute::uv, "texture coordinates that are NaN were read as 0."))
                screen_numbers(Attribute::uv, 1, 2);
        } else if (keyword == "vn") {
            if (!screen_nan(Attribute::normal,
                            "normals that are NaN were computed from the faces instead."))
                screen_numbers(Attribute::normal, 3, 3);
        } else if (keyword == "f") {
            screen_element(MeshKind::triangles, 3);
        } else if (keyword == "l") {
            screen_element(MeshKind::lines, 2);
        } else if (keyword == "p") {
            screen_element(MeshKind::points, 1);
        } else if (keyword == "s") {
            screen_smoothing_group();
        } else if (keyword == "usemtl") {
            material_name_ = {std::string{statement_->name()}, statement_->line};
            material_.reset();
        } else if (keyword == "mtllib") {
            result_.names.libraries.push_back({std::string{statement_->name()}, statement_->line});
        } else if (std::count(harmless_keywords.begin(), harmless_keywords.end(), keyword) == 0) {
            if (unknown_keywords_ < max_unknown_keywords &&
                warn("skipped " + quote(keyword) + ", which is not a supported statement."))
                ++unknown_keywords_;
        }
    }

    void screen_position() {
        // After x, y and z comes a weight, which only curves use, or a colour.
        const std::size_t count = statement_->words.size();
        if (count == 5 || count > 7) {
            fail("\"v\" has " + std::to_string(count) + " values; expected x y z or x y z r g b.");
        }
        result_.has_color.push_back(count >= 6);
        screen_numbers(Attribute::position, 3, count >= 6 ? 6 : 3);
    }

    /// Exporters write NaN for a face with no area. It becomes zero, and a zero normal is replaced
    /// later. Returns whether the statement had any.
    bool screen_nan(Attribute attribute, const char* warning) {
        if (std::ranges::none_of(statement_->words, is_printed_nan)) return false;
        warn(warning);
        start_line(statement_->keyword + " 0 0 0");
        indices_.count(attribute);
        return true;
    }

    void screen_numbers(Attribute attribute, std::size_t needed, std::size_t kept) {
        require_words(needed, " numbers");
        start_line(statement_->keyword);
        for (std::size_t i = 0; const std::string_view word : statement_->words) {
            if (!is_number(word)) fail(quote(word) + " is not a number.");
            if (i++ >= kept) continue;
            if (const char* liberty = append_number(result_.text, word)) warn(liberty);
        }
        indices_.count(attribute);
    }

    void screen_element(MeshKind kind, std::size_t needed) {
        require_words(needed, " vertices");
        // Elements share lines: the library allocates for each line, and copies it several times.
        constexpr std::size_t max_elements_on_line = 256;
        if (elements_on_line_ % max_elements_on_line == 0) start_line("p");
        ++elements_on_line_;
        for (const std::string_view word : statement_->words)
            (result_.text += ' ') += indices_.check_corner(word, statement_->line);

        const auto count = static_cast<std::uint32_t>(statement_->words.size());
        if (kind == MeshKind::triangles && count > max_face_corners)
            fail(detail::message("a face has ", count, " corners, and the most is ",
                                 max_face_corners, '.'));
        result_.elements.push_back({.kind = kind,
                                    .first_corner = corner_count_,
                                    .corner_count = count,
                                    .material = current_material(),
                                    .smoothing_group = smoothing_group_});
        corner_count_ += count;
    }

    void screen_smoothing_group() {
        const std::string name = detail::lower_case(statement_->name());
        if (name.empty() || name == "off" || name == "0") {
            smoothing_group_ = smoothing_off;
        } else {
            const auto next = static_cast<std::uint32_t>(smoothing_groups_.size() + 1);
            smoothing_group_ = smoothing_groups_.try_emplace(name, next).first->second;
        }
    }

    /// Materials are numbered on first use, so those that no element has are never loaded.
    std::uint32_t current_material() {
        if (!material_) {
            const auto next = static_cast<std::uint32_t>(materials_.size());
            const auto [entry, is_new] = materials_.try_emplace(material_name_.text, next);
            if (is_new) result_.names.materials.push_back(material_name_);
            material_ = entry->second;
        }
        return *material_;
    }

    void start_line(std::string_view start) {
        (result_.text += '\n') += start;
        elements_on_line_ = 0;
    }

    void require_words(std::size_t needed, const char* what) const {
        if (statement_->words.size() >= needed) return;
        fail(quote(statement_->keyword) + " needs " + std::to_string(needed) + " or more" + what +
             ", but has " + std::to_string(statement_->words.size()) + '.');
    }

    bool warn(const std::string& cause) { return warnings_.add(file_, cause, statement_->line); }

    [[noreturn]] void fail(const std::string& cause) const {
        throw ModelError{located(file_, statement_->line, cause)};
    }

    const std::filesystem::path& file_;
    Warnings& warnings_;
    int unknown_keywords_ = 0;
    const Statement* statement_ = nullptr;
    ScreenedObj result_;

    IndexScreen indices_;
    std::uint32_t corner_count_ = 0;
    std::size_t elements_on_line_ = 0;

    Name material_name_;
    std::optional<std::uint32_t> material_;
    std::map<std::string, std::uint32_t> materials_;
    std::uint32_t smoothing_group_ = smoothing_by_angle;
    std::map<std::string, std::uint32_t> smoothing_groups_;
};

}  // namespace

ScreenedObj screen_obj(const std::filesystem::path& file, std::string text, Warnings& warnings) {
    return Screen{file, warnings}.run(std::move(text));
}

}  // namespace quadrille::loader

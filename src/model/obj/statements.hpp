// Splits OBJ and MTL files into statements, which are a keyword and the words after it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace quadrille::loader {

struct Statement {
    std::size_t line = 0;                   ///< Where it starts, counting from 1.
    std::string keyword{};                  ///< In lower case.
    std::vector<std::string_view> words{};  ///< Up to any comment.

    /// The words from `first` on as one name, which may hold blanks.
    [[nodiscard]] std::string_view name(std::size_t first = 0) const;
};

/// Hides line endings, continued lines, blank lines and comments.
class StatementReader {
public:
    /// Throws ModelError, naming `file`, if `text` is binary data.
    StatementReader(const std::filesystem::path& file, std::string text);

    /// The next statement, valid until the following call; null at the end.
    const Statement* next();

    [[nodiscard]] std::size_t file_size() const { return text_.size(); }

private:
    void split_line();

    std::string text_;
    std::size_t position_ = 0;
    std::size_t line_ = 1;
    Statement statement_;
};

/// Whether an MTL statement takes options and then an image's file name.
bool names_image(std::string_view keyword);

/// Whether all of `word` is a decimal number. A comma may stand for the point, and an exponent's
/// sign may come before its "e".
bool is_number(std::string_view word);

/// Appends a blank and a word that passed is_number(), spelled as tinyobjloader needs it.
/// Returns a description of any liberty that this took, or null.
const char* append_number(std::string& text, std::string_view word);

}  // namespace quadrille::loader

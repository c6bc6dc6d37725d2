// Self-contained HTML pages, which open offline and can fetch nothing.
#pragma once

#include <span>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "page/embedded_file.hpp"

namespace quadrille::detail {

/// Compact, with U+FFFD in place of bytes that are not UTF-8.
std::string json_text(const nlohmann::json& value);

/// Joins `files` and those of src/page/web into one document.
///
/// - The one .html file is the document, and everything else goes at the end of its head.
/// - Every .css file applies, after base.css.
/// - The .js files are modules, which import each other by their paths from src/. main.js runs.
/// - Scripts get `data` from page/web/data.js. Its strings may hold any bytes.
std::string assemble_page(std::span<const EmbeddedFile> files, const nlohmann::json& data);

}  // namespace quadrille::detail

// Self-contained HTML pages, which open offline and can fetch nothing.
#pragma once

#include <span>
#include <string>

#include <nlohmann/json_fwd.hpp>

#include "page/embedded_file.hpp"

namespace quadrille::detail {

/// Joins `files` and those of src/page/web into one document.
///
/// - The one .html file is the document, and everything else goes at the end of its head.
/// - Every .css file applies, after base.css.
/// - The .js files are modules, which import each other by their paths from src/. main.js runs.
/// - Scripts get `data` from page/web/data.js. Its strings may hold anything: bytes that are not
///   UTF-8 become U+FFFD.
std::string assemble_page(std::span<const EmbeddedFile> files, const nlohmann::json& data);

}  // namespace quadrille::detail

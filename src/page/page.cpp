#include "page/page.hpp"

#include <nlohmann/json.hpp>

#include "page/base64.hpp"

namespace quadrille::detail {

std::span<const EmbeddedFile> shared_page_files();

namespace {

constexpr std::string_view policy =
    R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; )"
    R"(script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data: blob:; )"
    R"(base-uri 'none'; form-action 'none'">)";

// Inside a script element only '<' means anything to HTML. In JSON it occurs only in strings, where
// an escape can stand for it.
void append_json(std::string& page, std::string_view attributes, const nlohmann::json& value) {
    page.append("<script ").append(attributes).append(">");
    for (const char c : json_text(value)) {
        if (c == '<') {
            page += "\\u003c";
        } else {
            page += c;
        }
    }
    page += "</script>\n";
}

std::string module_address(const EmbeddedFile& file) {
    // The comment gives the module its name in stack traces and in the browser's debugger.
    const std::string source = std::string{file.text}.append("//# sourceURL=").append(file.name);
    return "data:text/javascript;base64," + base64(std::as_bytes(std::span{source}));
}

}  // namespace

std::string json_text(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string assemble_page(std::span<const EmbeddedFile> files, const nlohmann::json& data) {
    std::string_view document;
    std::string_view main;
    std::string styles;
    nlohmann::json modules;
    for (const auto group : {shared_page_files(), files}) {
        for (const EmbeddedFile& file : group) {
            if (file.name.ends_with(".html")) document = file.text;
            if (file.name.ends_with(".css")) styles += file.text;
            if (file.name.ends_with(".js")) modules[std::string{file.name}] = module_address(file);
            if (file.name.ends_with("/main.js")) main = file.name;
        }
    }

    const std::size_t end_of_head = document.find("</head>");
    std::string page{document.substr(0, end_of_head)};
    page.append(policy).append("\n<style>\n").append(styles).append("</style>\n");
    append_json(page, R"(type="importmap")", {{"imports", modules}});
    append_json(page, R"(type="application/json" id="page-data")", data);
    page.append(R"(<script type="module">import ")").append(main).append("\";</script>\n");
    return page.append(document.substr(end_of_head));
}

}  // namespace quadrille::detail

// Writes a page that shows standard input, as text and as bytes.
#include <array>
#include <iostream>
#include <iterator>

#include <nlohmann/json.hpp>

#include "page/base64.hpp"
#include "page/page.hpp"

int main() {
    using namespace quadrille::detail;
    constexpr std::array files{
        EmbeddedFile{"echo/page.html", R"(<!doctype html><head><meta charset="utf-8"></head>)"},
        EmbeddedFile{"echo/main.js", R"(
            import { decodeBytes, pageData } from 'page/web/data.js';
            import { fill, h } from 'page/web/dom.js';
            const { text, bytes } = pageData();
            fill(document.body, h('pre', {}, text), h('p', {}, decodeBytes(bytes).join()));
        )"}};
    const std::string text{std::istreambuf_iterator{std::cin}, {}};
    std::cout << assemble_page(files,
                               {{"text", text}, {"bytes", base64(std::as_bytes(std::span{text}))}});
}

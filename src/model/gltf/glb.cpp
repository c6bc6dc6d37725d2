#include "model/gltf/glb.hpp"

#include "model/gltf/accessor.hpp"

namespace quadrille::loader::gltf {
namespace {

/// Removes `count` bytes from the front of `rest`, and returns them.
std::string_view take(std::string_view& rest, std::size_t count, const char* what) {
    if (count > rest.size()) {
        throw Fault{detail::message("the file is truncated: ", what, " needs ", count,
                                    " bytes, but only ", rest.size(), " are left.")};
    }
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(count);
    return taken;
}

}  // namespace

Chunks split_glb(std::string_view file) {
    if (!file.starts_with("glTF")) return {.json = file};

    std::string_view start_of_file = file;
    const std::string_view header = take(start_of_file, 12, "its header");
    if (const auto version = read_as<std::uint32_t>(&header[4]); version != 2)
        throw Fault{detail::message("this is GLB version ", version, "; only version 2 is read.")};
    std::string_view whole = take(file, read_as<std::uint32_t>(&header[8]), "the GLB");
    take(whole, header.size(), "its header");

    Chunks chunks;
    // Each chunk starts with its length and its type. Those of unknown types are skipped.
    while (whole.size() >= 8) {
        const std::string_view start = take(whole, 8, "a chunk");
        const std::string_view body = take(whole, read_as<std::uint32_t>(start.data()), "a chunk");
        if (start.substr(4) == "JSON" && chunks.json.empty()) chunks.json = body;
        if (start.substr(4, 3) == "BIN" && chunks.binary.empty()) chunks.binary = body;
    }
    if (chunks.json.empty()) throw Fault{"the GLB has no JSON chunk."};
    return chunks;
}

}  // namespace quadrille::loader::gltf

#include "golden/names.hpp"

#include <stdexcept>

#include "io/lower_case.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

namespace fs = std::filesystem;

/// File systems allow 255 bytes, and approving needs a longer name for a moment.
constexpr std::size_t longest_part = 230;

/// Windows takes these for devices, whatever their extension.
bool is_device(std::string_view part) {
    const std::string stem = lower_case(part.substr(0, part.find('.')));
    const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                         stem[3] >= '0' && stem[3] <= '9';
    return is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

/// Percent-encoding, which unlike replacing with '_' keeps different names different. It covers all
/// but ASCII too, since macOS takes several spellings of a letter for one.
std::string escaped(std::string_view part) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    std::string result;
    for (std::size_t i = 0; i < part.size(); ++i) {
        const auto c = static_cast<unsigned char>(part[i]);
        const bool at_an_end = i == 0 || i + 1 == part.size();
        const std::string_view special = at_an_end ? R"(%<>:"\|?*. )" : R"(%<>:"\|?*)";
        if (c < 0x20 || c > 0x7e || special.find(part[i]) != std::string_view::npos ||
            (i == 0 && is_device(part))) {
            result += {'%', digits[c / 16], digits[c % 16]};
        } else {
            result += part[i];
        }
    }
    return result;
}

}  // namespace

fs::path golden_path(const fs::path& folder, std::string_view name) {
    if (name.ends_with(".png")) name.remove_suffix(4);
    fs::path path = folder;
    for (std::size_t start = 0; start <= name.size();) {
        const std::string_view part = name.substr(start, name.find('/', start) - start);
        if (part.empty() || part == "." || part == "..") {
            throw std::invalid_argument{
                R"(the name, or a part of it between slashes, is empty, "." or "..". )"
                R"(Give one like "shadows/soft", which stays in the folder of goldens.)"};
        }
        const std::string file = escaped(part);
        if (file.size() > longest_part) {
            throw std::invalid_argument{message("the name makes a file name of ", file.size(),
                                                " bytes. Shorten it to ", longest_part, '.')};
        }
        path /= file;
        start += part.size() + 1;
    }
    return path += ".png";
}

void check_case(const fs::path& folder, const fs::path& golden) {
    fs::path parent = folder;
    for (const fs::path& part : golden.lexically_relative(folder)) {
        const std::string wanted = lower_case(part.string());
        std::error_code absent;
        for (const fs::directory_entry& entry : fs::directory_iterator{parent, absent}) {
            const fs::path found = entry.path().filename();
            if (found == part || lower_case(found.string()) != wanted) continue;
            throw std::invalid_argument{message(
                '"', part.string(), "\" differs only in case from \"", entry.path().string(),
                "\", and macOS and Windows would take them for one. Rename either.")};
        }
        parent /= part;
    }
}

}  // namespace quadrille::detail

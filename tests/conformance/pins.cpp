#include "pins.hpp"

#include <cctype>
#include <fstream>
#include <iomanip>
#include <sstream>
#include <stdexcept>

#include "io/file.hpp"

namespace quadrille::conformance {

Pins read_pins(const std::filesystem::path& path) {
    Pins pins;
    std::ifstream file{path};
    for (std::string name; file >> name;) {
        if (pins.contains(name) || !(file >> std::hex >> pins[name]))
            throw std::runtime_error{path.string() + " must give " + name + " exactly one hash."};
    }
    return pins;
}

void write_pins(const std::filesystem::path& path, const Pins& pins) {
    std::ostringstream text;
    text << std::hex << std::setfill('0');
    for (const auto& [name, hash] : pins) text << name << ' ' << std::setw(16) << hash << '\n';
    detail::write_file(path, text.str());
}

bool mentions_revision(const std::filesystem::path& changelog, int revision) {
    // Word by word, since a line may break anywhere.
    std::string words;
    for (const char c : detail::read_file(changelog)) {
        if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
            words += static_cast<char>(std::tolower(c));
        } else if (!words.ends_with(' ')) {
            words += ' ';
        }
    }
    return (words + ' ').find("image revision " + std::to_string(revision) + ' ') !=
           std::string::npos;
}

}  // namespace quadrille::conformance

#include "command_fixture.hpp"

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

#include <png.h>
#include <sys/wait.h>

namespace quadrille::cli_test {
namespace {

namespace fs = std::filesystem;

/// `text` as one word of a shell command.
std::string word(const std::string& text) {
    std::string quoted = " '";
    for (const char c : text) quoted += c == '\'' ? "'\\''" : std::string(1, c);
    return quoted + '\'';
}

}  // namespace

CommandTest::CommandTest() {
    do {
        root_ =
            fs::temp_directory_path() / ("quadrille-cli-" + std::to_string(std::random_device{}()));
    } while (!fs::create_directory(root_));
    folder_ = root_ / "files";
    fs::create_directory(folder_);
}

CommandTest::~CommandTest() { fs::remove_all(root_); }

void CommandTest::write(const std::string& name, const std::string& bytes) const {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream{folder_ / name, std::ios::binary} << bytes;
}

void CommandTest::write_png(const std::string& name, const Picture& picture) const {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    png.width = picture.width;
    png.height = picture.height;
    png.format = PNG_FORMAT_RGBA;
    png_image_write_to_file(&png, (folder_ / name).c_str(), 0, picture.pixels.data(), 0, nullptr);
    if (PNG_IMAGE_FAILED(png)) throw std::runtime_error{name + ": " + png.message};
}

std::string CommandTest::read(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream{folder_ / name, std::ios::binary}.rdbuf();
    return bytes.str();
}

Picture CommandTest::read_png(const std::string& name) const {
    png_image png{};
    png.version = PNG_IMAGE_VERSION;
    Picture picture;
    if (png_image_begin_read_from_file(&png, (folder_ / name).c_str()) != 0) {
        png.format = PNG_FORMAT_RGBA;
        picture = {png.width, png.height, std::vector<Pixel>(png.width * png.height)};
        png_image_finish_read(&png, nullptr, picture.pixels.data(), 0, nullptr);
    }
    if (PNG_IMAGE_FAILED(png)) throw std::runtime_error{name + ": " + png.message};
    return picture;
}

std::set<fs::path> CommandTest::files() const {
    return {fs::recursive_directory_iterator{folder_}, fs::recursive_directory_iterator{}};
}

Outcome CommandTest::run(const Arguments& arguments) const {
    std::string command = "cd" + word(folder_) + " &&";
    if (!limits.empty()) command += " ulimit " + limits + " &&";
    command += word(QUADRILLE_EXECUTABLE);
    for (const std::string& argument : arguments) command += word(argument);
    const int status = std::system((command + " >../out 2>../err").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
}

Picture CommandTest::render(Arguments arguments) const {
    arguments.insert(arguments.begin(), {"render", "-o", "picture.png"});
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
    return read_png("picture.png");
}

}  // namespace quadrille::cli_test

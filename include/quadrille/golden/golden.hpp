// Checking an image against a stored one, in any test framework. No instruction-set flags are
// needed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include <quadrille/golden/compare.hpp>

namespace quadrille {

/// Which goldens a check may write. One whose pixels are identical is never rewritten.
enum class GoldenUpdate : std::uint8_t {
    none,
    missing,
    changed,  ///< Those that are missing, or fail.
    all,      ///< Also those that pass only thanks to the tolerance.
};

/// Says in sentences what drew the pixels that are off. See `replay` in golden/explain.hpp.
using Explainer = std::function<std::vector<std::string>(const Comparison&)>;

struct GoldenOptions {
    Tolerance tolerance{};
    Explainer explain{};  ///< Called only after a mismatch.
    /// By default $QUADRILLE_GOLDEN_UPDATE, or else none. With `Tolerance::gpu()`, by default none.
    std::optional<GoldenUpdate> update{};
    std::filesystem::path folder{};  ///< Of the goldens. See `set_golden_folders`.
    std::filesystem::path output{};  ///< For the report, and the images of failures.
    std::string test{};              ///< Who is checking. By default, the caller's file and line.
};

enum class GoldenStatus : std::uint8_t { matched, created, updated, mismatch, missing, error };

struct GoldenResult {
    GoldenStatus status = GoldenStatus::error;
    std::string message{};  ///< Ready to print.
    Comparison comparison{};
    std::filesystem::path golden{};
    std::filesystem::path files{};  ///< The folder with this check's images, if it left any.

    /// Whether the test passes.
    explicit operator bool() const { return status < GoldenStatus::mismatch; }
    friend std::ostream& operator<<(std::ostream& out, const GoldenResult& result) {
        return out << result.message;
    }
};

namespace detail {
/// `std::source_location`, which Clang 14 lacks.
struct GoldenCaller {
    const char* file;
    int line;
};
}  // namespace detail

/// Compares `image` with the golden NAME.png. A `/` in the name makes a folder. Trouble with names
/// or files is not thrown, but returned as `GoldenStatus::error`. Threads and processes may check
/// at once.
[[nodiscard]] GoldenResult check_golden(const Pixels& image, std::string_view name,
                                        const GoldenOptions& options = {},
                                        detail::GoldenCaller caller = {__builtin_FILE(),
                                                                       __builtin_LINE()});

/// The folders for checks that name none, unless $QUADRILLE_GOLDEN_FOLDER or
/// $QUADRILLE_GOLDEN_OUTPUT does. CMake's `quadrille_goldens()` calls this. Without it they are
/// goldens/ beside the caller's source file, and golden-results/ in the working folder.
void set_golden_folders(const std::filesystem::path& goldens, const std::filesystem::path& output);

/// Brings report.html and report.json up to date for this program's checks. That happens by itself
/// at its first failure, and when it exits: if it cannot then, it exits with 1. Throws `FileError`.
void write_golden_reports();

}  // namespace quadrille

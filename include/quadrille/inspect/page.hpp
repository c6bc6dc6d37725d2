// The inspector's page: one HTML file that opens offline.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include <quadrille/inspect/inspection.hpp>

namespace quadrille {

struct PageOptions {
    std::string title{};  ///< By default, the file's name.
    /// To stay under this, the page leaves out detail, then the overlays and pictures of early
    /// passes, and says what. Only the list of draws and the last pass's pictures can exceed it.
    std::size_t max_bytes = 30'000'000;
};

/// Throws `FileError` if it cannot be written, and leaves any existing file as it was.
void save_page(const Inspection& inspection, const std::filesystem::path& path,
               const PageOptions& options = {});

/// Records `frame` and saves its page: `inspect("frame.html", [&] { draw(...); })`.
Inspection inspect(const std::filesystem::path& page, const FrameFunction& frame,
                   const InspectOptions& options = {});

}  // namespace quadrille

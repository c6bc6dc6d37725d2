// Collects a model's warnings.
#pragma once

#include <cstddef>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "model/messages.hpp"

namespace quadrille::loader {

/// Each cause is given once for a file, at the first line that has it.
class Warnings {
public:
    explicit Warnings(std::vector<std::string>& list) : list_{list} {}

    /// Returns whether the warning is new. A `line` of 0 is left out.
    bool add(const std::filesystem::path& file, const std::string& cause, std::size_t line = 0) {
        const bool is_new = given_.insert(file.native() + ':' + cause).second;
        if (is_new) list_.push_back(line > 0 ? located(file, line, cause) : located(file, cause));
        return is_new;
    }

private:
    std::vector<std::string>& list_;
    std::set<std::string> given_;
};

}  // namespace quadrille::loader

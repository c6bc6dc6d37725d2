#include "inspect/recording/budget.hpp"

#include <stdexcept>

#include "support/message.hpp"

namespace quadrille::detail {

void Budget::refuse(std::string_view what) const {
    throw std::length_error{
        message("inspect: the records outgrow max_bytes, ", static_cast<double>(max_bytes_) / 1e6,
                " MB, at the ", what, " of pass ", passes_ - 1,
                ". Inspect a smaller target or a part of the frame, or raise "
                "InspectOptions::max_bytes.",
                passes_ > 1 ? " Every draw() is a pass with its own pictures, which the draws in "
                              "one render() share."
                            : "")};
}

}  // namespace quadrille::detail

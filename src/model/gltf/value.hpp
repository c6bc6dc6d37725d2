// A glTF file's JSON, read with checks. Each value knows where it is, so that an error can say so.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "support/message.hpp"

namespace quadrille::loader::gltf {

/// What is wrong with a file. The message is the cause alone.
class Fault : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A value, or the absence of one; null counts as absent. Reading one of the wrong type throws
/// Fault, and so does reading an absent one without saying what to take `otherwise`.
class Value {
public:
    static Value parse(std::string_view text);

    explicit operator bool() const { return json_ != nullptr; }
    /// As in "meshes[2].primitives[0].mode".
    [[nodiscard]] const std::string& path() const { return path_; }

    /// An object's member. Those of an absent object are absent.
    Value operator[](std::string_view key) const;
    /// An absent array is empty.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Value at(std::size_t index) const;
    [[nodiscard]] std::vector<Value> items() const;

    [[nodiscard]] double number() const;
    [[nodiscard]] double number(double otherwise) const { return *this ? number() : otherwise; }
    /// From 0 to 2^32 − 1, so that products of two cannot overflow.
    [[nodiscard]] std::uint64_t whole() const;
    [[nodiscard]] std::uint64_t whole(std::uint64_t otherwise) const {
        return *this ? whole() : otherwise;
    }
    [[nodiscard]] std::string_view text() const;
    [[nodiscard]] std::string_view text(std::string_view otherwise) const {
        return *this ? text() : otherwise;
    }
    [[nodiscard]] bool is_true() const;

    template <std::size_t N>
    [[nodiscard]] std::array<double, N> numbers(std::array<double, N> otherwise) const {
        if (*this) read_numbers(otherwise);
        return otherwise;
    }

    /// Throws "PATH is VALUE, but must be WANTED."
    [[noreturn]] void expected(std::string_view wanted) const;

    /// Throws "PATH PARTS...".
    template <class... Parts>
    [[noreturn]] void fail(const Parts&... parts) const {
        throw Fault{detail::message(path_, ' ', parts...)};
    }

private:
    Value(std::shared_ptr<const nlohmann::json> json, std::string path);
    void read_numbers(std::span<double> numbers) const;

    std::shared_ptr<const nlohmann::json> json_;  ///< It keeps the whole document alive.
    std::string path_;
};

}  // namespace quadrille::loader::gltf

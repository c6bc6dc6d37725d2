#include "model/gltf/value.hpp"

#include <cmath>
#include <utility>

#include <nlohmann/json.hpp>

#include "model/messages.hpp"

namespace quadrille::loader::gltf {
namespace {

using nlohmann::json;

std::string describe(const json& value) {
    if (value.is_object()) return "an object";
    if (value.is_array()) return "a list of " + std::to_string(value.size());
    return value.is_string() ? quote(value.get_ref<const std::string&>()) : value.dump();
}

}  // namespace

Value::Value(std::shared_ptr<const json> json, std::string path)
    : json_{json && !json->is_null() ? std::move(json) : nullptr}, path_{std::move(path)} {}

Value Value::parse(std::string_view text) try {
    auto root = std::make_shared<const json>(json::parse(text));
    if (!root->is_object()) throw Fault{"this is JSON, but not glTF."};
    return {std::move(root), ""};
} catch (const json::exception& error) {
    // The library's message starts with its own code, and may go on to quote megabytes.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(' ') + 1);
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
    throw Fault{detail::message("this is not valid JSON: ", cause, '.')};
}

Value Value::operator[](std::string_view key) const {
    std::string path = path_;
    path.append(path.empty() ? "" : ".").append(key);
    if (!json_) return {nullptr, std::move(path)};
    if (!json_->is_object()) expected("an object");
    const auto member = json_->find(std::string{key});
    return {{json_, member == json_->end() ? nullptr : &*member}, std::move(path)};
}

std::size_t Value::size() const {
    if (json_ && !json_->is_array()) expected("a list");
    return json_ ? json_->size() : 0;
}

Value Value::at(std::size_t index) const {
    return {{json_, index < size() ? &(*json_)[index] : nullptr},
            path_ + '[' + std::to_string(index) + ']'};
}

std::vector<Value> Value::items() const {
    std::vector<Value> items;
    items.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) items.push_back(at(i));
    return items;
}

double Value::number() const {
    if (!json_ || !json_->is_number()) expected("a number");
    return json_->get<double>();
}

std::uint64_t Value::whole() const {
    // glTF allows 3.0 and 3e0 for 3.
    const double value = json_ && json_->is_number() ? json_->get<double>() : -1;
    if (value < 0 || value > UINT32_MAX || value != std::floor(value))
        expected("a whole number from 0 to 4294967295");
    return static_cast<std::uint64_t>(value);
}

std::string_view Value::text() const {
    if (!json_ || !json_->is_string()) expected("a string");
    return json_->get_ref<const std::string&>();
}

bool Value::is_true() const {
    if (json_ && !json_->is_boolean()) expected("true or false");
    return json_ && json_->get<bool>();
}

void Value::read_numbers(std::span<double> numbers) const {
    if (!json_->is_array() || json_->size() != numbers.size())
        expected("a list of " + std::to_string(numbers.size()) + " numbers");
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = at(i).number();
}

void Value::expected(std::string_view wanted) const {
    fail("is ", json_ ? describe(*json_) : "missing", ", but must be ", wanted, '.');
}

}  // namespace quadrille::loader::gltf

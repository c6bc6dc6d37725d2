// Arrays that shaders read, as attributes or at any index.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <quadrille/resource/handle.hpp>
#include <quadrille/shader/layout.hpp>

namespace quadrille {

inline constexpr std::uint64_t max_buffer_bytes = std::uint64_t{1} << 32U;

/// A buffer of any element type, seen as bytes.
class AnyBuffer {
public:
    [[nodiscard]] std::size_t size_bytes() const { return handle_.resource->size; }
    [[nodiscard]] const detail::Handle& handle() const { return handle_; }
    detail::Handle& handle() { return handle_; }

protected:
    AnyBuffer(std::size_t count, std::size_t element_size, const std::string& label);
    [[nodiscard]] std::byte* bytes() const { return handle_.resource->bytes; }
    void write_elements(std::size_t first, std::size_t element_size,
                        std::span<const std::byte> data);

private:
    detail::Handle handle_;
};

namespace detail {

/// Throws unless elements `first` to `first + count` exist.
void check_range(const AnyBuffer& buffer, std::size_t element_size, std::size_t first,
                 std::size_t count);

/// Word w of each lane's element goes to `words[w]`. Beyond the buffer it is zero.
void gather_words(const Resource& buffer, std::size_t element_size,
                  const Wide<std::uint32_t>& index, std::span<Wide<std::uint32_t>> words);

template <class T>
inline constexpr bool is_all_words = ShaderData<T> && sizeof(T) == 4 * layout_of<T>.size() &&
                                     std::none_of(layout_of<T>.begin(), layout_of<T>.end(),
                                                  [](Slot slot) {
                                                      return slot.type == ScalarType::boolean;
                                                  });

}  // namespace detail

/// A fixed number of `T`s. Making one copies the data.
template <class T>
class Buffer : public AnyBuffer {
    static_assert(std::is_trivially_copyable_v<T>,
                  "A buffer holds plain data: no Wide<> fields, and nothing that owns memory.");

public:
    Buffer() = delete;  // A buffer is missing here. Was it left out of the bindings?
    Buffer(std::initializer_list<T> values) : Buffer(std::span{values}) {}

    template <detail::PlainRange Range>
    requires std::same_as<detail::ValueOf<Range>, T>
    explicit Buffer(const Range& values, const std::string& label = {})
        : AnyBuffer(std::size(values), sizeof(T), label) {
        write(0, values);
    }

    static Buffer zeros(std::size_t count, const std::string& label = {}) {
        return Buffer(Zeros{}, count, label);
    }

    [[nodiscard]] std::size_t size() const { return size_bytes() / sizeof(T); }

    /// Replaces the elements from `first` on.
    void write(std::size_t first, std::span<const T> values) {
        write_elements(first, sizeof(T), std::as_bytes(values));
    }
    void write(std::size_t first, std::initializer_list<T> values) {
        write(first, std::span{values});
    }

    [[nodiscard]] std::vector<T> read() const {
        const auto* first = reinterpret_cast<const T*>(bytes());
        return std::vector<T>(first, first + size());
    }

    // NOLINTBEGIN(readability-const-return-type): assigning to the copy must not compile.

    /// A copy of the element. Beyond the end, every field reads as zero.
    const T operator[](std::size_t index) const {
        std::array<std::byte, sizeof(T)> element{};
        if (index < size()) std::memcpy(element.data(), bytes() + index * sizeof(T), sizeof(T));
        return std::bit_cast<T>(element);
    }

    /// Each lane's own element. For a buffer of structs, use `load`.
    template <IntegerScalar Index, class Element = T>
    requires detail::is_lanes<Index>
    const Wide<Element> operator[](const Index& index) const { return load<Wide<Element>>(index); }

    // NOLINTEND(readability-const-return-type)

    /// Each lane's own element, as the wide struct `Result`.
    template <class Result, IntegerScalar Index>
    [[nodiscard]] Result load(const Index& index) const {
        static_assert(
            detail::is_all_words<T> && detail::same_scalars<T, Result>,
            "A wide load needs elements of 32-bit numbers, and a result with the same fields.");
        if constexpr (detail::is_lanes<Index>) {
            std::array<Wide<std::uint32_t>, sizeof(T) / 4> words;
            detail::gather_words(*handle().resource, sizeof(T), to_uint(index), words);
            Result result;
            auto fill = [word = words.begin()]<class S>(S& scalar) mutable {
                std::construct_at(&scalar, bitcast<detail::Element<S>>(*word++));
            };
            detail::for_each_scalar(result, fill);
            return result;
        } else {
            return std::bit_cast<Result>((*this)[to_uint(index)]);
        }
    }

private:
    struct Zeros {};
    Buffer(Zeros /*tag*/, std::size_t count, const std::string& label)
        : AnyBuffer(count, sizeof(T), label) {}
};

template <detail::PlainRange Range>
Buffer(std::initializer_list<Range>) -> Buffer<detail::ValueOf<Range>>;
template <detail::PlainRange Range>
Buffer(const Range&) -> Buffer<detail::ValueOf<Range>>;
template <detail::PlainRange Range>
Buffer(const Range&, const std::string&) -> Buffer<detail::ValueOf<Range>>;

}  // namespace quadrille

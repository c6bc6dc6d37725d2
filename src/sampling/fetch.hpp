// Loading texels. Two that lie side by side come in one load.
#pragma once

#include <cstddef>
#include <cstring>

#include "sampling/source.hpp"

namespace quadrille::detail::sampling {

/// Each lane's place in the texture's memory, counted in texels.
template <class W>
class Addresses {
public:
    explicit Addresses(const U<W>& index) : index_{index} {}

    /// The first two words, or four, at each lane's texel.
    template <std::size_t Count>
    [[nodiscard]] Several<U<W>, Count> load(const std::byte* texels, std::size_t bytes) const {
        const auto address = [&](std::size_t lane) { return texels + index_[lane] * bytes; };
        if constexpr (Count == 2) {
            return load_pairs<W>(address);
        } else {
            return load_records<W>(address);
        }
    }

private:
    Spilled<std::uint32_t, W> index_;
};

template <>
class Addresses<PlainWave> {
public:
    explicit Addresses(const U<PlainWave>& index)
        : index_{simd::raw<std::uint32_t>(index.part(0))[0]} {}

    template <std::size_t Count>
    [[nodiscard]] Several<U<PlainWave>, Count> load(const std::byte* texels,
                                                    std::size_t bytes) const {
        return several<Count>([&](std::size_t k) {
            std::uint32_t word = 0;
            std::memcpy(&word, texels + index_ * bytes + 4 * k, sizeof word);
            return U<PlainWave>{word};
        });
    }

private:
    std::uint32_t index_;
};

/// Each lane's texel, and the one to its right.
template <class W>
Several<Words<W>, 2> fetch_pair(const std::byte* texels, std::size_t bytes,
                                const Addresses<W>& at) {
    if (bytes <= 4) {
        const auto words = at.template load<2>(texels, bytes);
        return {{words[0]}, {bytes == 4 ? words[1] : words[0] >> (8 * bytes)}};
    }
    const Words<W> words = at.template load<4>(texels, bytes);
    if (bytes == 8) return {{words[0], words[1]}, {words[2], words[3]}};
    return {words, at.template load<4>(texels + 16, bytes)};
}

template <class W>
Words<W> fetch_one(const std::byte* texels, std::size_t bytes, const U<W>& index) {
    const Addresses<W> at{index};
    if (bytes > 8) return at.template load<4>(texels, bytes);
    const auto words = at.template load<2>(texels, bytes);
    return {words[0], bytes > 4 ? words[1] : 0};
}

template <class W>
[[gnu::noinline, gnu::flatten]] Words<W> fetch_one_of_any(const std::byte* texels,
                                                          std::size_t bytes, const U<W>& index) {
    return bytes == 4 ? fetch_one(texels, 4, index) : fetch_one(texels, bytes, index);
}

}  // namespace quadrille::detail::sampling

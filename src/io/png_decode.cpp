#include <algorithm>
#include <csetjmp>
#include <new>
#include <span>

#include <png.h>

#include "io/png.hpp"
#include "io/zlib.hpp"
#include "support/message.hpp"

namespace quadrille::detail {
namespace {

constexpr std::uint64_t max_pixels = std::uint64_t{1} << 28U;

std::size_t row_size(const DecodedPng& image) {
    return std::size_t{image.width} * 4 * static_cast<std::size_t>(image.bits / 8);
}

class Reader {
public:
    explicit Reader(std::string_view file)
        : rest_{file},
          png_{png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)},
          info_{png_create_info_struct(png_)} {}
    ~Reader() { png_destroy_read_struct(&png_, &info_, nullptr); }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    DecodedPng read(PngBits bits) {
        if (info_ == nullptr) throw std::bad_alloc{};
        const std::size_t file_size = rest_.size();
        guarded([&] { read_header(); });

        DecodedPng image;
        image.width = png_get_image_width(png_, info_);
        image.height = png_get_image_height(png_, info_);
        image.bits = bits == PngBits::as_stored && png_get_bit_depth(png_, info_) == 16 ? 16 : 8;
        make_room(image, file_size);
        guarded([&] { read_pixels(image); });
        image.extras = extras();
        return image;
    }

private:
    /// libpng reports errors by `longjmp`, so `calls` must own nothing that needs destroying.
    template <class Calls>
    void guarded(const Calls& calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) throw PngError{error_};
        calls();
    }

    void read_header() {
        png_set_read_fn(png_, this, on_read);
        png_set_crc_action(png_, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_IF_SAFE, nullptr, 0);
        // These are compressed, and a small file could make them take gigabytes.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER,
                                    reinterpret_cast<png_const_bytep>("zTXt\0iTXt\0iCCP"), 3);
        png_set_chunk_malloc_max(png_, std::max(png_get_chunk_malloc_max(png_), rest_.size()));
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // See `make_room`.
        png_read_info(png_, info_);
    }

    /// The memory is only reserved: a file that lies about its size runs out before it is touched.
    void make_room(DecodedPng& image, std::size_t file_size) const {
        const std::string size = message(image.width, "x", image.height, " pixels");
        if (std::uint64_t{image.width} * image.height > max_pixels) {
            throw PngError{message("it claims ", size, ", and the most is ", max_pixels)};
        }
        if (png_get_rowbytes(png_, info_) * image.height / max_zlib_ratio > file_size) {
            throw PngError{message("it claims ", size, ", too many for its ", file_size, " bytes")};
        }
        try {
            image.rgba.reserve(row_size(image) * image.height);
        } catch (const std::bad_alloc&) {
            throw PngError{message("there is not enough memory for its ", size)};
        }
    }

    void read_pixels(DecodedPng& image) {
        png_set_expand(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
        if (image.bits == 16) {
            png_set_swap(png_);
        } else {
            png_set_scale_16(png_);
        }
        const std::size_t step = row_size(image);
        for (int passes = png_set_interlace_handling(png_); passes > 0; --passes) {
            for (std::size_t y = 0; y < image.height; ++y) {
                image.rgba.resize(std::max(image.rgba.size(), (y + 1) * step));
                png_read_row(png_, &image.rgba[y * step], nullptr);
            }
        }
        png_read_end(png_, info_);
    }

    [[nodiscard]] PngExtras extras() const {
        PngExtras found;
        png_textp texts = nullptr;
        const int text_count = png_get_text(png_, info_, &texts, nullptr);
        for (const png_text& text : std::span{texts, static_cast<std::size_t>(text_count)}) {
            found.text[text.key] = text.text != nullptr ? text.text : "";
        }
        png_unknown_chunkp chunks = nullptr;
        const int chunk_count = png_get_unknown_chunks(png_, info_, &chunks);
        for (const auto& chunk : std::span{chunks, static_cast<std::size_t>(chunk_count)}) {
            found.chunks[{chunk.name, chunk.name + 4}].assign(chunk.data, chunk.data + chunk.size);
        }
        return found;
    }

    static void on_read(png_structp png, png_bytep to, std::size_t size) {
        std::string_view& rest = static_cast<Reader*>(png_get_io_ptr(png))->rest_;
        if (size > rest.size()) png_error(png, "the file is cut short");
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), size));
        // For text, libpng would first take and clear as much as the header claims: up to 2 GiB.
        if ((png_get_io_state(png) & PNG_IO_CHUNK_HDR) != 0 && png_get_uint_32(to) > rest.size())
            png_error(png, "the file is cut short: a chunk claims more bytes than are left");
    }

    static void on_error(png_structp png, png_const_charp cause) {
        static_cast<Reader*>(png_get_error_ptr(png))->error_ = cause;
        png_longjmp(png, 1);
    }

    static void on_warning(png_structp /*png*/, png_const_charp /*cause*/) {}

    std::string_view rest_;
    std::string error_;
    png_structp png_;
    png_infop info_;
};

}  // namespace

DecodedPng decode_png(std::string_view file, PngBits bits) {
    if (file.empty()) throw PngError{"the file is empty"};
    if (file.starts_with("version https://git-lfs.github.com/spec/")) {
        throw PngError{"it is a Git LFS pointer, not the image. Run `git lfs pull`"};
    }
    if (!file.starts_with("\x89PNG")) throw PngError{"it is not a PNG file"};
    return Reader{file}.read(bits);
}

}  // namespace quadrille::detail

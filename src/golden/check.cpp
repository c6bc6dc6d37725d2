// One check of an image against its golden.
#include <algorithm>
#include <iomanip>
#include <iterator>
#include <utility>

#include <quadrille/golden/golden.hpp>
#include <quadrille/version.hpp>

#include "golden/golden_file.hpp"
#include "golden/names.hpp"
#include "golden/results.hpp"
#include "golden/session.hpp"
#include "io/file.hpp"
#include "io/printable.hpp"
#include "support/message.hpp"

namespace quadrille {
namespace {

using namespace detail;
namespace fs = std::filesystem;

std::uint64_t fingerprint_of(const Pixels& image) {
    const std::string_view bytes{reinterpret_cast<const char*>(image.samples().data()),
                                 image.samples().size()};
    const std::hash<std::string_view> hash;
    return hash(message(hash(bytes), ' ', image.width(), ' ', image.height(), ' ',
                        static_cast<int>(image.type())));
}

class Check {
public:
    Check(const Pixels& image, std::string_view name, const GoldenOptions& options,
          GoldenCaller caller)
        : image_{image}, options_{options}, caller_{caller} {
        record_.name = name;
        record_.test = options.test.empty() ? message(caller.file, ':', caller.line) : options.test;
        record_.fingerprint = fingerprint_of(image);
    }

    GoldenResult run() {
        // Errors belong in the report too, unless it is the report that cannot be written.
        const bool named = attempt([&] { locate(); });
        attempt([&] {
            const fs::path output = output_folder(options_);
            {
                GoldenLedger ledger{output, record_};
                if (named) attempt([&] { decide(ledger); });
                attempt([&] { ledger.store_pictures(record_, may_approve_); });
                ledger.store(record_);
            }
            report_later(output, !record_.passed());
            output_ = output;
        });
        GoldenResult result{record_.status, text(), std::move(comparison_), record_.golden};
        if (has_files()) result.files = folder_of_files(output_, record_);
        return result;
    }

private:
    template <class Step>
    bool attempt(const Step& step) try {
        step();
        return true;
    } catch (const std::exception& error) {
        record_.status = GoldenStatus::error;
        record_.description.push_back(message("Error: ", error.what()));
        may_approve_ = false;
        return false;
    }

    void locate() {
        folder_ = golden_folder(options_, caller_);
        record_.golden = golden_path(folder_, record_.name).string();
        log_use(record_.golden);
        update_ = update_mode(options_);
    }

    void decide(const GoldenLedger& ledger) {
        check_case(folder_, record_.golden);
        may_approve_ = may_update(options_);
        if (fs::exists(record_.golden)) {
            judge(read_golden(record_.golden), ledger);
        } else if (update_ == GoldenUpdate::none) {
            record_.status = GoldenStatus::missing;
            record_.description = {"There is no golden yet. Look at the actual image."};
            record_.differing_pixels = image_.count();
            record_.pictures = pictures_of(nullptr, &image_, comparison_);
        } else {
            write(nullptr, GoldenStatus::created);
        }
        if (!record_.passed() && !may_update(options_) && !options_.update) {
            record_.description.emplace_back(
                "A check with Tolerance::gpu() never writes its golden. Draw that with Quadrille, "
                "or, if this image is to be the reference, copy it there.");
        }
    }

    void judge(const GoldenFile& golden, const GoldenLedger& ledger) {
        comparison_ = compare(golden.pixels, image_, options_.tolerance);
        record_.note(comparison_);
        if (comparison_.differing_pixels == 0) return;
        if (comparison_.matches && update_ != GoldenUpdate::all) return;

        const Record* owner = owner_of(golden.pixels, ledger);
        if (owner == nullptr && update_ >= GoldenUpdate::changed) {
            write(&golden.pixels, GoldenStatus::updated);
            return;
        }
        if (comparison_.matches) return;

        record_.pictures = pictures_of(&golden.pixels, &image_, comparison_);
        explain();
        record_.note_revisions(golden.image_revision, image_revision);
        if (owner != nullptr && std::exchange(may_approve_, false)) {
            record_.description.push_back(message("It cannot be updated, because ", owner->test,
                                                  " checks another image against it, "
                                                  "which matches. Give each image a name of its "
                                                  "own. If both have changed, run again."));
        }
    }

    /// Another check whose image the golden is. Rewriting it would break that one.
    static const Record* owner_of(const Pixels& golden, const GoldenLedger& ledger) {
        const auto owner =
            std::ranges::find(ledger.records(), fingerprint_of(golden), &Record::fingerprint);
        return owner != ledger.records().end() ? &*owner : nullptr;
    }

    void write(const Pixels* old, GoldenStatus status) {
        record_.pictures = pictures_of(old, &image_, comparison_);
        make_folder(fs::path{record_.golden}.parent_path());
        write_file(record_.golden, record_.pictures[actual_picture]);
        record_.status = status;
        may_approve_ = false;
    }

    void explain() try {
        if (!options_.explain || comparison_.marks.empty()) return;
        std::ranges::move(options_.explain(comparison_), std::back_inserter(record_.description));
    } catch (const std::exception& error) {
        record_.description.push_back(message("Explaining that failed: ", error.what()));
    }

    [[nodiscard]] bool has_files() const { return !output_.empty() && !record_.files.empty(); }

    [[nodiscard]] std::string text() const {
        constexpr std::array verdicts{"matches",        "was created", "was updated",
                                      "does not match", "is missing",  "cannot be checked"};
        std::string text =
            printable(message("Golden \"", record_.name, "\" ",
                              verdicts.at(static_cast<std::size_t>(record_.status)), '.'));
        const auto add = [&](const auto&... parts) {
            text += "\n  " + printable(message(parts...));
        };
        const auto add_path = [&](std::string_view label, const fs::path& path) {
            add(std::left, std::setw(10), message(label, ':'), path.string());
        };
        for (const std::string& line : record_.description) add(line);
        if (!record_.golden.empty()) add_path("golden", record_.golden);
        if (record_.passed() || output_.empty()) return text;

        for (std::size_t i = 0; i < picture_names.size() && has_files(); ++i) {
            if (record_.pictures[i].empty()) continue;
            add_path(picture_names[i],
                     folder_of_files(output_, record_) / message(picture_names[i], ".png"));
        }
        add_path("report", output_ / "report.html");
        if (!record_.approve.empty()) {
            text += "\nIf the actual image is right, approve it:";
            add(record_.approve);
        }
        return text;
    }

    const Pixels& image_;
    const GoldenOptions& options_;
    GoldenCaller caller_;
    fs::path folder_;
    fs::path output_;  ///< Set once the result is safely there.
    GoldenUpdate update_ = GoldenUpdate::none;
    bool may_approve_ = false;
    Comparison comparison_;
    Record record_;
};

}  // namespace

GoldenResult check_golden(const Pixels& image, std::string_view name, const GoldenOptions& options,
                          GoldenCaller caller) {
    return Check{image, name, options, caller}.run();
}

}  // namespace quadrille

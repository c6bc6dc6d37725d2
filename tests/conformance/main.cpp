// Checks the corpus against its pins, under every condition that must not matter.
#include <iostream>
#include <map>
#include <span>

#include <quadrille/version.hpp>
#include <quadrille/workers.hpp>

#include "corpus.hpp"
#include "pins.hpp"
#include "unusual_floats.hpp"

namespace quadrille::conformance {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view usage =
    R"(Usage: quadrille_conformance [--quick | --pin | --dump FOLDER] [--root FOLDER] [--only PREFIX]

With no options, checks every case against its pinned hash in both spellings, on 1, 2, 3, 7 and 16
threads, and with flush-to-zero and each rounding mode.

  --quick        Checks both spellings, but under only one of those conditions
  --pin          Pins the cases that this image revision lacks. It never changes a pin
  --dump FOLDER  Writes each case's outputs as PNGs
  --root FOLDER  The checkout that has the pins and the changelog
  --only PREFIX  Takes only the cases whose names start like this
)";

struct Condition {
    std::string_view name;
    int threads;
    int rounding = FE_TONEAREST;
    bool flush_to_zero = false;
    bool shade_after_visibility = true;
};

// A thread inherits its maker's environment, so the one that starts most of them comes first.
constexpr std::array<Condition, 10> conditions{{
    {"rounding upward", 7, FE_UPWARD},
    {"rounding downward", 1, FE_DOWNWARD},
    {"rounding toward zero", 3, FE_TOWARDZERO},
    {"flush-to-zero", 2, FE_TONEAREST, true},
    {"1 thread", 1},
    {"2 threads", 2},
    {"3 threads", 3},
    {"7 threads", 7},
    {"16 threads", 16},
    {"shading on arrival", 2, FE_TONEAREST, false, false},
}};

struct Options {
    bool quick = false, pin = false;
    fs::path dump{};
    fs::path root = QUADRILLE_CHECKOUT;
    std::string only{};
};

Options parse(std::span<char*> arguments) {
    Options options;
    for (std::size_t i = 1; i < arguments.size(); ++i) {
        const std::string_view option = arguments[i];
        const bool has_value = i + 1 < arguments.size();
        if (option == "--quick") {
            options.quick = true;
        } else if (option == "--pin") {
            options.pin = true;
        } else if (option == "--dump" && has_value) {
            options.dump = arguments[++i];
        } else if (option == "--root" && has_value) {
            options.root = arguments[++i];
        } else if (option == "--only" && has_value) {
            options.only = arguments[++i];
        } else {
            throw std::invalid_argument{std::string{usage}};
        }
    }
    return options;
}

Corpus make_corpus(const std::string& prefix) {
    const Workers alone{1};
    Corpus corpus;
    for (const auto add : {add_maths_cases, add_geometry_cases, add_fragment_cases,
                           add_sampling_cases, add_compute_cases}) {
        add(corpus);
    }
    std::erase_if(corpus, [&](const Case& c) { return !c.name.starts_with(prefix); });
    if (corpus.empty()) throw std::invalid_argument{"No case's name starts with " + prefix + "."};
    return corpus;
}

/// An exception is given the name of its case.
Outputs run(const Case& c, Variant variant) {
    try {
        return c.run(variant);
    } catch (const std::exception& error) {
        throw std::runtime_error{c.name + ": " + error.what()};
    }
}

void dump(const Corpus& corpus, const fs::path& folder) {
    for (const Case& c : corpus) {
        const fs::path stem = folder / c.name;
        fs::create_directories(stem.parent_path());
        int number = 0;
        for (const AnyTexture& output : run(c, {}))
            output.save(stem.string() + "." + std::to_string(number++) + ".png");
    }
}

/// What is wrong with each case that has something wrong.
using Faults = std::map<std::string, std::string>;

void check_hashes(const Corpus& corpus, const Pins& pins, const Condition& condition,
                  Faults& faults) {
    const test::UnusualFloats floats{condition.rounding, condition.flush_to_zero};
    const Workers workers{condition.threads};
    for (const Case& c : corpus) {
        const auto pin = pins.find(c.name);
        if (pin == pins.end()) continue;
        const auto differs = [&](bool wide) {
            return hash_of(run(c, {wide, condition.shade_after_visibility})) != pin->second;
        };
        const bool plain = differs(false);
        const bool wide = differs(true);
        if (!plain && !wide) continue;
        std::string& fault = faults[c.name];
        fault += fault.empty() ? "differs with " : ", ";
        fault += condition.name;
        if (plain != wide) fault += wide ? " (wide)" : " (plain)";
    }
}

/// The cases and the pins must pair up, and a case that repeats another's bytes shows nothing.
Faults check_names(const Corpus& corpus, Pins pins, const std::string& prefix) {
    Faults faults;
    std::map<std::uint64_t, std::string> seen;
    for (const Case& c : corpus) {
        const auto pin = pins.extract(c.name);
        if (pin.empty()) {
            faults[c.name] = "has no pin of its own; add one with --pin";
        } else if (const auto [twin, is_new] = seen.emplace(pin.mapped(), c.name); !is_new) {
            faults[c.name] = "has the same bytes as " + twin->second;
        }
    }
    for (const auto& [name, hash] : pins) {
        if (name.starts_with(prefix)) faults[name] = "is pinned, but is no longer a case";
    }
    return faults;
}

bool check(const Corpus& corpus, const Options& options) {
    const std::string revision = std::to_string(image_revision);
    if (!mentions_revision(options.root / "CHANGELOG.md", image_revision)) {
        throw std::runtime_error{(options.root / "CHANGELOG.md").string() +
                                 " does not mention \"image revision " + revision +
                                 "\". Add an entry that says which pixels changed, and why."};
    }
    const fs::path file = options.root / "tests/conformance/pins" / (revision + ".txt");
    Pins pins = read_pins(file);
    if (options.pin) {
        for (const Case& c : corpus) pins.emplace(c.name, hash_of(run(c, {})));
    }

    Faults faults = check_names(corpus, pins, options.only);
    const std::size_t count = options.quick ? 1 : conditions.size();
    for (std::size_t i = 0; i < count; ++i) check_hashes(corpus, pins, conditions[i], faults);
    for (const auto& [name, fault] : faults) std::cerr << name << ' ' << fault << '\n';
    if (!faults.empty()) {
        std::cerr << faults.size() << " of " << corpus.size() << " cases fail against "
                  << file.string() << ", which is unchanged.\n"
                  << "If pixels are meant to change, raise image_revision in "
                     "include/quadrille/version.hpp, add an entry for it to CHANGELOG.md, and run "
                     "this with --pin.\n";
        return false;
    }
    if (options.pin) write_pins(file, pins);
    std::cout << corpus.size() << " cases match image revision " << revision << " in " << 2 * count
              << " runs each.\n";
    return true;
}

}  // namespace
}  // namespace quadrille::conformance

int main(int argc, char** argv) {
    using namespace quadrille::conformance;
    try {
        const Options options = parse({argv, argv + argc});
        const Corpus corpus = make_corpus(options.only);
        if (options.dump.empty()) return check(corpus, options) ? 0 : 1;
        dump(corpus, options.dump);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 2;
    }
}

// Checking, naming and updating goldens, within one process.
#include <cstdlib>
#include <thread>

#include <gtest/gtest-spi.h>

#include "support.hpp"

namespace quadrille::golden_test {
namespace {

using enum GoldenStatus;

class Golden : public InFolder {
protected:
    /// Runs the command that a failure ends with.
    static bool approve(const GoldenResult& result) {
        return std::system(result.message.substr(result.message.rfind('\n')).c_str()) == 0;
    }

    Pixels first = filled(2, 2, grey(100)), close = filled(2, 2, grey(101)),
           far = filled(2, 2, red);
};

TEST_F(Golden, AMissingOneFailsEveryTimeAndIsNotCreated) {
    for (int run = 0; run < 2; ++run) {
        const GoldenResult result = check_golden(first, "new", options());
        EXPECT_FALSE(result);
        EXPECT_EQ(result.status, missing);
        EXPECT_THAT(result.message, HasSubstr((goldens / "new.png").string()));
    }
    EXPECT_FALSE(fs::exists(goldens));
}

TEST_F(Golden, AFailureLeavesItsImagesAndACommandThatApprovesIt) {
    record(first, "it's $HOME `id`");
    const GoldenResult result = check_golden(far, "it's $HOME `id`", options());
    EXPECT_EQ(result.status, mismatch);
    EXPECT_THAT(result.message, HasSubstr("4 of 4 pixels differ"));
    EXPECT_TRUE(compare(Pixels::load(result.files / "expected.png"), first));
    EXPECT_TRUE(compare(Pixels::load(result.files / "actual.png"), far));
    EXPECT_EQ(Pixels::load(result.files / "diff.png").at(1, 1), (Value{255, 0, 0, 255}));
    EXPECT_TRUE(compare(Pixels::load(result.golden), first));

    ASSERT_TRUE(approve(result));
    EXPECT_EQ(check_golden(far, "it's $HOME `id`", options()).status, matched);
    EXPECT_FALSE(fs::exists(result.files));
    EXPECT_EQ(std::distance(fs::directory_iterator{goldens}, {}), 1);
}

TEST_F(Golden, ApprovingAMissingOneMakesItsFolders) {
    ASSERT_TRUE(approve(check_golden(first, "a/b/c", options())));
    EXPECT_TRUE(compare(Pixels::load(goldens / "a/b/c.png"), first));
}

TEST_F(Golden, EachModeWritesOnlyWhatItShould) {
    struct Row {
        const char* mode;
        GoldenStatus absent, failing, tolerated;
    };
    for (const Row& row : {Row{"none", missing, mismatch, matched},
                           {"missing", created, mismatch, matched},
                           {"changed", created, updated, matched},
                           {"all", created, updated, updated}}) {
        SCOPED_TRACE(row.mode);
        setenv("QUADRILLE_GOLDEN_UPDATE", row.mode, 1);
        goldens = root / row.mode;
        GoldenOptions tolerant = options();
        tolerant.tolerance = Tolerance::within(1);
        const auto expect = [&](const Pixels& image, const std::string& name, GoldenStatus status) {
            const fs::path file = goldens / (name + ".png");
            if (name != "absent") {
                record(first, name);
                fs::last_write_time(file, {});
            }
            EXPECT_EQ(check_golden(image, name, tolerant).status, status) << name;
            if (status == created || status == updated) {
                EXPECT_TRUE(compare(Pixels::load(file), image)) << name;
            } else if (status != missing) {
                EXPECT_EQ(fs::last_write_time(file), fs::file_time_type{}) << name;
            }
        };
        expect(first, "absent", row.absent);
        expect(far, "failing", row.failing);
        expect(close, "tolerated", row.tolerated);
        expect(first, "identical", matched);
    }
}

TEST_F(Golden, AnUnknownModeIsAnError) {
    record(first, "a");
    setenv("QUADRILLE_GOLDEN_UPDATE", "1", 1);
    const GoldenResult result = check_golden(first, "a", options());
    EXPECT_EQ(result.status, error);
    EXPECT_THAT(result.message, HasSubstr("Choose none, missing, changed or all"));
}

TEST_F(Golden, ACheckThatMayNeverUpdateOffersNoApproval) {
    record(first, "a");
    setenv("QUADRILLE_GOLDEN_UPDATE", "all", 1);
    const GoldenResult result = check_golden(far, "a", options(GoldenUpdate::none));
    EXPECT_EQ(result.status, mismatch);
    EXPECT_THAT(result.message, Not(HasSubstr("approve")));
}

TEST_F(Golden, AGpusPictureBecomesTheReferenceOnlyIfTheCheckAsks) {
    record(first, "a");
    setenv("QUADRILLE_GOLDEN_UPDATE", "all", 1);
    GoldenOptions gpu = options();
    gpu.tolerance = Tolerance::gpu();
    EXPECT_EQ(check_golden(close, "a", gpu).status, matched);
    for (const char* name : {"a", "absent"}) {
        const GoldenResult result = check_golden(far, name, gpu);
        EXPECT_FALSE(result);
        EXPECT_THAT(result.message, HasSubstr("never writes its golden"));
        EXPECT_THAT(result.message, Not(HasSubstr("approve")));
    }
    EXPECT_TRUE(compare(Pixels::load(goldens / "a.png"), first));

    gpu.update = GoldenUpdate::changed;
    EXPECT_EQ(check_golden(far, "a", gpu).status, updated);
}

TEST_F(Golden, SimilarNamesGetFilesOfTheirOwn) {
    const std::vector<std::pair<std::string, std::string>> names{
        {"Depth/a<b", "Depth/a%3Cb"},
        {"Depth/a>b", "Depth/a%3Eb"},
        {"Depth/a_b", "Depth/a_b"},
        {"Depth_a_b", "Depth_a_b"},
        {"Depth/a%3Cb", "Depth/a%253Cb"},
        {"a\\b:\n", "a%5Cb%3A%0A"},
        {"nul/.git/b. ", "%6Eul/%2Egit/b.%20"},
        {"\xc3\xa9", "%C3%A9"},
        {"1.5 times.png", "1.5 times"}};
    for (const GoldenStatus status : {created, matched}) {
        int level = 0;
        for (const auto& [name, file] : names) {
            const GoldenResult result =
                check_golden(filled(1, 1, grey(++level)), name, options(GoldenUpdate::all));
            EXPECT_EQ(result.status, status) << result;
            EXPECT_EQ(result.golden, goldens / (file + ".png"));
        }
    }
}

TEST_F(Golden, NamesThatLeaveTheFolderAreRefused) {
    for (const std::string& name : {std::string{},
                                    {".png"},
                                    {"../a"},
                                    {"a/../../b"},
                                    {"a//b"},
                                    {"a/"},
                                    {"./a"},
                                    (root / "a").string(),
                                    std::string(300, 'a')}) {
        EXPECT_EQ(check_golden(first, name, options(GoldenUpdate::all)).status, error) << name;
    }
    EXPECT_EQ(std::vector<fs::path>(fs::directory_iterator{root}, {}), std::vector{output});
}

TEST_F(Golden, NamesThatDifferOnlyInCaseAreRefused) {
    ASSERT_TRUE(check_golden(first, "Sky/Day", options(GoldenUpdate::all)));
    for (const char* name : {"Sky/day", "sky/night"}) {
        const GoldenResult result = check_golden(far, name, options(GoldenUpdate::all));
        EXPECT_EQ(result.status, error);
        EXPECT_THAT(result.message, HasSubstr("only in case"));
    }
}

TEST_F(Golden, OneNameCannotBeRecordedWithTwoImages) {
    ASSERT_EQ(check_golden(first, "a", options(GoldenUpdate::all, "Owner")).status, created);
    EXPECT_EQ(check_golden(first, "a", options(GoldenUpdate::all, "Sharer")).status, matched);
    for (const char* test : {"Rival", "Owner"}) {
        const GoldenResult result = check_golden(far, "a", options(GoldenUpdate::all, test));
        EXPECT_EQ(result.status, mismatch);
        EXPECT_THAT(result.message, HasSubstr("because Owner checks another image"));
        EXPECT_THAT(result.message, Not(HasSubstr("approve")));
    }
    EXPECT_TRUE(compare(Pixels::load(goldens / "a.png"), first));
}

TEST_F(Golden, ThreadsThatRaceForOneNameHaveOneWinner) {
    std::array<GoldenStatus, 8> statuses{};
    std::vector<std::thread> threads;
    threads.reserve(statuses.size());
    for (int i = 0; GoldenStatus & status : statuses) {
        threads.emplace_back([this, &status, image = filled(64, 64, grey(++i))] {
            status = check_golden(image, "a", options(GoldenUpdate::all)).status;
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_THAT(statuses, testing::Contains(created).Times(1));
    EXPECT_THAT(statuses, testing::Contains(mismatch).Times(7));
}

TEST_F(Golden, AFolderThatCannotBeWrittenIsAnError) {
    put(goldens, "a file");
    EXPECT_EQ(check_golden(first, "a", options(GoldenUpdate::all)).status, error);
    goldens = root / "other";
    output = root / "goldens" / "results";
    EXPECT_THAT(check_golden(first, "a", options()).message, HasSubstr("cannot make the folder"));
}

TEST_F(Golden, NamesAndExplanationsCannotDriveTheTerminal) {
    record(first, "%1B[2J");
    GoldenOptions explained = options();
    explained.explain = [](const Comparison&) -> std::vector<std::string> {
        throw std::runtime_error{"\x1b[H"};
    };
    const GoldenResult result = check_golden(far, "\x1b[2J", explained);
    EXPECT_EQ(result.status, mismatch);
    EXPECT_THAT(result.message, HasSubstr("Explaining that failed: ?[H"));
    EXPECT_THAT(result.message, Not(HasSubstr("\x1b")));
}

TEST_F(Golden, LiveBesideTheSourceByDefault) {
    const fs::path source = root / "test.cpp";
    const auto check = [&] {
        return check_golden(first, "a", {.output = output}, {source.c_str(), 1});
    };
    EXPECT_THAT(check().message, HasSubstr("Call quadrille_goldens()"));
    put(source, "");
    EXPECT_EQ(check().golden, goldens / "a.png");
}

TEST_F(Golden, TheMacrosFailTheTestAndNameIt) {
    record(first, "a");
    EXPECT_MATCHES_GOLDEN(first, "a", {.folder = goldens, .output = output});
    EXPECT_NONFATAL_FAILURE(EXPECT_MATCHES_GOLDEN(far, "a", options()) << "context", "context");
    EXPECT_NONFATAL_FAILURE(EXPECT_MATCHES_GOLDEN(far, "a", options()),
                            "Golden.TheMacrosFailTheTestAndNameIt");

    testing::TestPartResultArray failures;
    {
        const testing::ScopedFakeTestPartResultReporter reporter{&failures};
        [&] {
            ASSERT_MATCHES_GOLDEN(far, "a", options());
            ADD_FAILURE() << "It went on.";
        }();
    }
    ASSERT_EQ(failures.size(), 1);
    EXPECT_TRUE(failures.GetTestPartResult(0).fatally_failed());
}

}  // namespace
}  // namespace quadrille::golden_test

"""What each lesson prints and draws, against a rule or a separate calculation in double."""

import unittest
from unittest.mock import ANY

import numpy as np
from numpy.testing import assert_allclose

from geometry import FOUR_SAMPLES, choose, dot, first_hit, mix, ndc, points, rays, unit, weights
from lesson import AMBER, CORAL, NIGHT, PAPER, TEAL, Run, assert_shows


def square_at(milliseconds):
    """Lesson 5: white and red above, black below."""
    x, y = points(640, 480)
    left = round(256 * (280 + 120 * np.cos(milliseconds / 300))) / 256
    u, v = (x - left) / 80, (y - 200) / 80
    white = np.maximum(1 - u - v, 0)
    inside = (u >= 0) & (u < 1) & (v >= 0) & (v < 1)
    return choose(inside, np.stack([1 - v, white, white], axis=-1), [0.4, 0.48, 0.6])


def circle_at(milliseconds):
    """Lesson 8: whether each pixel is inside."""
    x, y = points(150, 90)
    return np.hypot(x - 75 - 40 * np.sin(milliseconds / 500), y - 45) < 30


class Lessons(unittest.TestCase):
    def test_01(self):
        run = Run("lesson_01")
        self.assertEqual(run.numbers, [list(range(0, 12, 2))])
        x, y = points(640, 160, within=(0, 0))
        radius = np.hypot(x - 320, y - 80)
        rings = choose(radius % 32 < 16, mix(AMBER, TEAL, np.minimum(radius / 300, 1)), NIGHT)
        assert_shows(run.pictures["01_function"], rings)

    def test_02(self):
        run, values = Run("lesson_02"), [3, 1, 4, 1, 5, 9, 2, 6]
        self.assertEqual((run.numbers[0], run.lines[1]), (values, "Shuffled: same"))
        x, y = points(640, 240)
        height = (240 - y) / 24
        inside = (abs(x % 80 - 40) < 32) & (height < np.take(values, (x // 80).astype(int)))
        # The three texels' centres are at 1/6, 3/6 and 5/6 of the height 9.
        ramp = [np.interp(height, [1.5, 4.5, 7.5], channel) for channel in zip(TEAL, AMBER, CORAL)]
        assert_shows(run.pictures["02_inputs"], choose(inside, np.stack(ramp, axis=-1), NIGHT))

    def test_03(self):
        run = Run("lesson_03")
        text, picture = np.full((2, 5, 30), "."), np.tile(NIGHT, (5, 30, 1))
        for right in range(25):
            down = round(right * 4 / 25)
            along = (25 * right + 4 * down) / (25**2 + 4**2)
            text[:, down, 2 + right] = "#", str(round(9 * along))
            picture[down, 2 + right] = mix(TEAL, AMBER, along)
        self.assertEqual(run.text.split(), ["".join(row) for row in text.reshape(10, 30)])
        assert_shows(run.panels("03_line", 1, zoom=20)[0], picture)

    def test_04(self):
        run = Run("lesson_04")
        colors = weights([(-0.8, -0.8), (0.8, -0.8), (0, 0.8)], *ndc(400, 300))
        self.assertEqual(run.numbers, [[*np.round(255 * colors[150, 200]), 255]] * 2)
        assert_shows(run.pictures["04_triangle"], choose(colors.min(axis=-1) > 0, colors, 0.5))

    def test_05(self):
        run = Run("lesson_05")
        self.assertEqual(run.numbers, [[6, 4, 80 * 80]])
        assert_shows(run.pictures["05_square"], square_at(0))

    def test_06(self):
        run = Run("lesson_06")
        eye = np.array([0, 1.8, 2.4])
        z = np.array([[0, 0, -1.5], [0, 0, 1.5], [5, 5, 6]])
        assert_allclose([line[1:4] for line in run.numbers], 3 - 0.8 * z)
        self.assertEqual(
            [line.split(": ")[1] for line in run.lines],
            ["whole", "cut to 4 corners", "clipped away"],
        )

        def checks(x, z):
            return choose((np.floor(2 * (x + z)) + np.floor(2 * (x - z))) % 2 == 0, PAPER, CORAL)

        # The shader runs at the pixel's centre. Pixels on an edge are left to the last 2%.
        direction = rays(eye, [0, 0, 0], 45, 320, 240)
        w = -eye[1] / direction[..., 1]
        x, _, z = np.moveaxis(eye + w[..., None] * direction, -1, 0)
        on_floor = (abs(x) + abs(z) < 1.5) & (w > 2.3)
        # On the screen, a corner's weight is its weight on the floor times its w over the pixel's.
        warped = checks(x * 3 / w, z * (3 - 1.2 * np.sign(z)) / w)
        for panel, floor in zip(run.panels("06_clip_space", 2), [checks(x, z), warped]):
            assert_shows(panel, choose(on_floor, floor, NIGHT), share=0.98)

    def test_07(self):
        run = Run("lesson_07")
        x, y = ndc(320, 240)
        distance = 2 / (0.9 - y)
        uv = 2 * np.stack([x * distance, distance], axis=-1)
        covered = (distance > 1) & (abs(x * distance) < 2 * (30 - distance) / 29)
        left = np.argmax(covered[100:102].any(axis=0)) // 2 * 2
        texels = 64 * (uv[[100, 101], [left + 1, left]] - uv[100, left])
        level = np.log2(np.linalg.norm(texels, axis=-1).max())
        for lane in range(4):
            row, column = 100 + lane // 2, left + lane % 2
            self.assertEqual("covered" in run.lines[lane], covered[row, column])
            assert_allclose(
                run.numbers[lane][:4], [column + 0.5, row + 0.5, *uv[row, column]], atol=1e-3
            )
            assert_allclose(run.numbers[lane][4], level, atol=0.05 + 1 / 64)

        # Each quad on a square's diagonal is shaded twice. At side 1, every pixel has its own.
        helpers = {side: 4 * side // 2 * (64 // side) ** 2 for side in (64, 16, 4, 2)} | {
            1: 3 * 4096
        }
        self.assertEqual(run.numbers[4:], [[side, 4096, count] for side, count in helpers.items()])

        # Beyond 12, a pixel spans the whole texture, and only mipmaps give its average.
        aliased, smooth = run.panels("07_quads", 2)
        far = covered & (distance > 12)
        assert_shows(smooth[far], np.tile((PAPER + NIGHT) / 2, (far.sum(), 1)), steps=2)
        self.assertGreater(aliased[far].std(axis=0).min(), 0.2)

    def test_08(self):
        run, inside = Run("lesson_08"), circle_at(0)
        colors, diverged, waiting = np.zeros((90, 150, 3)), 0, 0
        for row, column in np.ndindex(23, 19):
            block = np.s_[4 * row : 4 * row + 4, 8 * column : 8 * column + 8]
            both = inside[block].any() and not inside[block].all()
            diverged, waiting = diverged + both, waiting + both * inside[block].size
            color = CORAL if both else AMBER if inside[block].all() else NIGHT
            colors[block] = mix(color, PAPER, (row + column) % 2 / 6)
        self.assertEqual(run.numbers, [[23 * 19 - diverged, diverged], [150 * 90, waiting]])
        circle, warps = run.panels("08_warps", 2, zoom=3)
        assert_shows(circle, choose(inside, AMBER, NIGHT))
        assert_shows(warps, colors)

    def test_09(self):
        run = Run("lesson_09")
        sunlight = np.exp(np.exp(-np.arange(32) / 8).sum() * np.array([-0.002, -0.09, -0.24]))

        def sunset(x, y):
            return mix(
                NIGHT, NIGHT + sunlight, 1.2 / (1 + (2.5 * x - 0.8) ** 2 + (1.5 * y + 1) ** 2)
            )

        x, y = ndc(800, 480)
        halves = np.array([[(-1, -1), (1, -1), (-1, 1)], [(-1, 1), (1, -1), (1, 1)]])
        coarse = choose(x + y < 0, *(weights(half, x, y) @ sunset(*half.T) for half in halves))
        exact = np.clip(sunset(x, y), 0, 1)
        self.assertEqual(run.numbers[3], [0, 255])
        self.assertAlmostEqual(run.numbers[4][0], 255 * abs(exact - coarse).max(), delta=1)
        for panel, expected in zip(run.panels("09_stages", 3), [exact, exact, coarse]):
            assert_shows(panel, expected[::4, ::4])

    def test_10(self):
        run = Run("lesson_10")
        compact, whole = 4 * (8 * 3 + 14 * 2 + 6 * 4 + 3 * 24), 4 * 24 * (3 + 2 + 4)
        self.assertEqual(run.numbers, [[compact], [whole + 4 * 24, 0], [whole, 0], [whole, 0], ANY])
        self.assertIn(run.numbers[4], [[whole + 4 * 6 * 5, rounding] for rounding in (0, 1)])

        # The rings are centred on the corner (1, 1, 1), which the three visible faces share.
        eye = np.array([3, 2.4, 3.8])
        direction = rays(eye, [0.5] * 3, 22, 320, 240)
        entries = (1 - eye) / direction
        point = eye + entries.max(axis=-1, keepdims=True) * direction
        wave = np.clip(np.cos(12 * np.linalg.norm(point - 1, axis=-1)) / 0.6 + 0.5, 0, 1)
        shade = 0.75 + 0.25 * wave**2 * (3 - 2 * wave)
        faces = np.array([CORAL, AMBER, TEAL])[entries.argmax(axis=-1)] * shade[..., None]
        box = choose(point.min(axis=-1) > 0, faces, NIGHT)
        assert_shows(run.panels("10_vertices", 2)[0], box, share=0.985)

    def test_11(self):
        run = Run("lesson_11")
        self.assertEqual([line.split(": ")[1] for line in run.lines[4:]], ["true", "true", "0"])

        # By the sun's altitude and azimuth, where the lesson uses vectors.
        day, step = points(365, 288, within=(0, 0.5))
        latitude, hour = np.radians(52), 2 * np.pi * (step / 288 - 0.5)
        tilt = np.radians(-23.44) * np.cos(2 * np.pi * (day + 10) / 365)
        altitude = np.arcsin(
            np.sin(latitude) * np.sin(tilt) + np.cos(latitude) * np.cos(tilt) * np.cos(hour)
        )
        azimuth = np.arctan2(
            np.sin(hour), np.cos(hour) * np.sin(latitude) - np.tan(tilt) * np.cos(latitude)
        )

        def perez(up, west_of_south):
            cosine = np.sin(up) * np.sin(altitude) + np.cos(up) * np.cos(altitude) * np.cos(
                azimuth - west_of_south
            )
            return (1 - np.exp(-0.32 / np.sin(up))) * (
                1 + 10 * np.exp(-3 * np.arccos(cosine)) + 0.45 * cosine**2
            )

        brightness = perez(np.arctan2(0.5, np.hypot(0.5, 0.7)), np.arctan2(0.5, 0.7)) / perez(
            np.pi / 2, 0
        )
        band = np.floor(4 * np.log2(brightness)) / 8
        colors = choose(
            band < 1, mix(TEAL, AMBER, np.maximum(band, 0)), mix(AMBER, CORAL, band - 1)
        )
        assert_shows(run.pictures["11_compute"], choose(altitude > 0, colors, NIGHT), share=0.9999)

    def test_12(self):
        def scene(stages, within):
            # A nudge to the right, and less of one down, settles ties as the top-left rule does.
            x, y = ndc(40, 40, np.add(within, [1e-6, 1e-9]))
            leaning = (abs(x + 0.2) < 0.7) & (abs(y - 0.2) < 0.7)
            upright = (abs(x - 0.2) < 0.7) & (abs(y + 0.2) < 0.7)
            if stages >= 1:
                upright &= ~leaning | (0.2 * x - 0.06 * y > 0)
            color = choose(upright, CORAL, choose(leaning, TEAL, NIGHT))
            glass = abs(y + 0.15 - 0.1 * x) < 0.15
            color = choose(glass, mix(color, AMBER, 0.6 if stages >= 3 else 1), color)
            diamond = np.maximum(abs(7 * x + 11 * y), abs(11 * x - 7 * y)) < 8.5
            return choose(diamond | (stages < 2), color, NIGHT)

        run = Run("lesson_12")
        expected = [scene(stages, (0.5, 0.5)) for stages in range(4)]
        expected.append(np.mean([scene(3, within) for within in FOUR_SAMPLES], axis=0))
        for panel, numbers, picture in zip(
            run.panels("12_tests", 5, zoom=4), run.numbers, expected, strict=True
        ):
            assert_shows(panel, picture, steps=1.5)
            assert_allclose(np.reshape(numbers, (2, 4))[:, :3], 255 * picture[[15, 23], 15], atol=1)

    def test_13(self):
        angles = np.radians(np.arange(20, 360, 40))
        balls = [((0, -1, 0), (4.5, 0.02, 4.5))]
        balls += [((2.8 * np.sin(a), -0.4, 2.8 * np.cos(a)), [0.6] * 3) for a in angles]
        everything = [*balls, ((0, 0, 0), (1, 1, 1))]
        colors = np.array([PAPER, *[TEAL, AMBER, CORAL] * 3, [0, 0, 0]])
        eye, sun, sky = np.array([0, 4, 8]), np.array([-0.64, 0.6, 0.48]), np.array([0.4, 0.6, 0.8])

        def sunlit(ball, point, normal):
            lit = first_hit(everything, point + 1e-3 * normal, sun)[0] < 0
            light = 0.35 + 0.75 * lit * np.maximum(dot(normal, sun), 0)
            return choose(ball < 0, sky, colors[ball] * light[..., None])

        run = Run("lesson_13")
        direction = unit(rays(eye, [0, -0.9, 0], 36, 400, 280))
        ball, point, normal = first_hit(everything, eye, direction)
        bounced = direction - 2 * dot(direction, normal)[..., None] * normal
        reflection = 0.8 * sunlit(*first_hit(balls, np.zeros(3), bounced))
        mirror = ball == len(balls)
        color, normals = run.panels("13_passes", 2)
        # The rest are on outlines, which the lesson smooths.
        assert_shows(color[~mirror], sunlit(ball, point, normal)[~mirror], steps=4, share=0.96)
        assert_shows(color[mirror], reflection[mirror], steps=6, share=0.85)
        assert_shows(normals, choose(ball < 0, NIGHT, normal / 2 + 0.5), steps=3, share=0.97)
        self.assertEqual(run.numbers, [[*np.round(255 * 0.8 * sky), 255]])


if __name__ == "__main__":
    unittest.main()

"""The course's pictures by other means: weights at points, and rays. Nothing here rasterizes."""

import numpy as np

FOUR_SAMPLES = [(0.375, 0.125), (0.875, 0.375), (0.125, 0.625), (0.625, 0.875)]


def points(width, height, within=(0.5, 0.5)):
    """x and y of a point within each pixel."""
    return np.meshgrid(np.arange(width) + within[0], np.arange(height) + within[1])


def ndc(width, height, within=(0.5, 0.5)):
    x, y = points(width, height, within)
    return 2 * x / width - 1, 1 - 2 * y / height


def choose(condition, color, otherwise):
    return np.where(condition[..., None], color, otherwise)


def mix(a, b, share):
    return a + (b - a) * np.asarray(share)[..., None]


def dot(a, b):
    return np.sum(a * b, axis=-1)


def unit(v):
    return v / np.linalg.norm(v, axis=-1, keepdims=True)


def weights(corners, x, y):
    """Barycentric weights. They are all positive inside the triangle."""
    matrix = np.column_stack([np.array(corners, float)[:, :2], np.ones(3)])
    return np.stack([x, y, np.ones_like(x)], axis=-1) @ np.linalg.inv(matrix)


def rays(eye, target, degrees, width, height, within=(0.5, 0.5)):
    """Each pixel's direction, scaled so that one step along it is one unit of w."""
    ahead = unit(np.subtract(target, eye))
    right = unit(np.cross(ahead, [0, 1, 0]))
    x, y = (
        np.tan(np.radians(degrees / 2)) * axis[..., None] for axis in ndc(width, height, within)
    )
    return ahead + x * width / height * right + y * np.cross(right, ahead)


def first_hit(balls, origin, direction):
    """Which of the (centre, radii) each ray meets first, or −1; and the point and normal there."""
    centres, radii = (np.array(column, float) for column in zip(*balls))
    start = (np.asarray(origin)[..., None, :] - centres) / radii
    along = np.asarray(direction)[..., None, :] / radii
    a, b, c = dot(along, along), dot(start, along), dot(start, start) - 1
    steps = (-b - np.sqrt(np.maximum(b * b - a * c, 0))) / a
    steps = np.where((b * b > a * c) & (steps > 0), steps, 1e6)
    nearest, step = steps.argmin(axis=-1), steps.min(axis=-1)
    point = origin + step[..., None] * direction
    return (
        np.where(step < 1e6, nearest, -1),
        point,
        unit((point - centres[nearest]) / radii[nearest] ** 2),
    )

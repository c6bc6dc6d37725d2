"""A peer's time counts only if it drew the same picture."""

from matplotlib.image import imread

# Renderers round differently. SwiftShader snaps to a coarser grid, which changes over 4% of the
# pixels among a million points.
CODES_ALLOWED = 8
SHARE_ALLOWED = 0.08


def disagreement(ours, theirs):
    """Why these two PNG files do not show the same scene, or None if they do."""
    mine, other = imread(ours), imread(theirs)
    if mine.shape != other.shape:
        return "it is another size"
    share = (abs(mine - other).max(axis=2) * 255 > CODES_ALLOWED + 0.5).mean()
    return f"{share:.1%} of its pixels differ" if share > SHARE_ALLOWED else None


def drop_other_pictures(directory, peer):
    """Takes the scenes that the peer drew differently out of its results, and says which."""
    notes = []
    for result in list(peer.all):
        file = f"{result.name[1]}.png"
        reason = disagreement(directory / "pictures" / file, directory / "peers" / peer.name / file)
        if reason:
            peer.all.remove(result)
            notes.append(f"{peer.name}'s {result.name[1]} is left out: {reason}.")
    return notes

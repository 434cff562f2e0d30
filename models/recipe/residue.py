"""What the host's own echo canceller leaves of its voice, and of the talk under it."""

from tests.audio import evenings

from .bank import Take

DELAYS_MS = (30, 250, 80)


def left_by_the_canceller() -> list[Take]:
    takes = []
    for seed, delay_ms in enumerate(DELAYS_MS):
        evening = evenings.evening(evenings.replies_in("piper"), delay_ms, talk_db=-8 - 15 * seed, seed=seed, rest_s=1)
        left, _ = evening.guarded()
        takes += [Take(left[reply] / abs(left[reply]).max(), []) for reply in evening.replies[2:] if left[reply].any()]
    return takes

"""The five ways in which a person may mind an attribute, and how likely each is.

Someone who minds only a few things minds each hardly, somewhat or much, or likes the opposite of
what was expected. The fifth case holds for all attributes or for none. For a stranger, it is that
they mind many things evenly.

An attribute's weights are `amount * axis` plus a residual, and each case gives the amount a mean
and a variance and the residual a size. The axis is the wished shape, or else the prior's mean.
"""

import numpy as np

from engine.arrays import Floats, middles
from engine.catalog.limits import RANGE_ROLES
from engine.learning.parameters import MODEL
from engine.learning.prior import Prior
from engine.native.fit import CASE, Cases

_HARDLY, _SOMEWHAT, _MUCH, _CONTRARY, _SHARED, _CASES = range(6)
_THIRDS = middles(_CONTRARY)  # The first three stand for the thirds of a uniform number.


def of_stranger(prior: Prior) -> tuple[Floats, Cases]:
    """A stranger's residual and cases, which together have nearly the prior's own moments."""
    scaling = prior.scaling
    focuses = [MODEL.sure_focus if x.is_price else MODEL.focus for x in scaling.attributes]
    minding = np.reshape([_minding(focus) for focus in focuses], (-1, _CASES))
    usual = minding[:, :_CONTRARY]

    # Minding can vary only as far as the prior lets the weights vary along their mean.
    axes = scaling.feature_owners * prior.mean[:, None]
    firmness = axes.T @ np.linalg.solve(prior.covariance + 1e-9 * np.eye(scaling.dims), axes)
    wanted = usual.var(axis=1)
    variances = np.minimum(wanted, MODEL.minding_share / np.maximum(firmness.diagonal(), 1e-9))
    together = np.linalg.eigvalsh(firmness * np.sqrt(np.outer(variances, variances)))
    variances *= MODEL.minding_share / together.max(initial=MODEL.minding_share)

    cases = np.zeros(minding.shape, CASE)
    # Were a liking for high prices expected at all, a few dearer choices would put a typo first.
    contrary = [0 if x.is_price else MODEL.contrary for x in scaling.attributes]
    chances = [_chances(0, chance, MODEL.many_minded) for chance in contrary]
    cases["chance"] = np.reshape(chances, cases.shape)
    cases["amount"] = minding
    cases["amount"][:, :_CONTRARY] = 1 + (usual - 1) * np.sqrt(variances / wanted)[:, None]
    cases["size"] = minding**2 / (usual**2).mean(axis=1, keepdims=True)
    cases["amount"][:, _SHARED] = 1 - 2 * np.array(contrary)  # The average of the others.
    cases["variance"][:, _SHARED], cases["size"][:, _SHARED] = variances, 1
    if np.array_equal(prior.covariance, scaling.covariance):  # A crowd has measured its own.
        has_levels = np.array([x.role not in RANGE_ROLES for x in scaling.attributes], np.bool_)
        cases["size"][has_levels, _MUCH] *= MODEL.level_tail
    return prior.covariance - (axes * variances) @ axes.T, cases


def of_wish(is_thrifty: bool = False) -> Cases:
    """The cases of an attribute that was wished for. Whoever asks for a low price or names a budget
    never means the opposite, and so cards need not test it."""
    doubt = MODEL.budget_doubt if is_thrifty else 1
    cases = np.empty(_CASES, CASE)
    cases["chance"] = _chances(MODEL.focus, doubt * MODEL.wrong_wish)
    cases["amount"] = _minding(MODEL.sure_focus)
    cases["amount"][_CONTRARY] *= not is_thrifty
    cases["variance"] = doubt * (MODEL.wish_doubt * cases["amount"]) ** 2
    cases["size"] = doubt * MODEL.other_tastes
    return cases


def weigh_statement(cases: Cases, matters: bool) -> None:
    """Changes one attribute's cases in place, after "it matters most" or "it doesn't matter"."""
    cases["chance"] = _chances(2 * MODEL.focus * (1 if matters else -1), MODEL.contrary * matters)
    cases["amount"][_HARDLY] *= matters


def hardly() -> float:
    """How much of a usual taste is left in someone who hardly minds."""
    return float(_minding(MODEL.focus)[_HARDLY])


def of_few_minded(cases: Cases) -> Cases:
    """The cases without the fifth, since whoever names a few things minds only a few."""
    cases = cases.copy()
    cases["chance"][:, _SHARED] = 0
    cases["chance"] /= cases["chance"].sum(axis=1, keepdims=True)
    return cases


def doubt_together(cases: Cases, suggested: list[int]) -> None:
    """The fifth case becomes that a language model has misunderstood, so that what the answers say
    against some of its suggestions tells against them all. No average changes."""
    chances, amounts, doubt = cases["chance"], cases["amount"], MODEL.wrong_model
    means = (chances * amounts).sum(axis=1)
    squares = (chances * (cases["variance"] + amounts**2)).sum(axis=1)
    cases["variance"][:, _SHARED] = squares - means**2
    cases["size"][:, _SHARED], amounts[:, _SHARED] = (chances * cases["size"]).sum(axis=1), means
    cases[suggested, _SHARED] = (0, 0, 0, 1)
    amounts[suggested] /= 1 - doubt
    chances *= 1 - doubt
    chances[:, _SHARED] = doubt


def _minding(focus: float) -> Floats:
    """How much each case minds, where the three usual ones average 1."""
    minding = _THIRDS**focus
    return np.append(minding / minding.mean(), [-1, 1])


def _chances(tilt: float, contrary: float, shared: float = 0) -> Floats:
    """The five chances. With no tilt the first three are equal; a positive one favours "much"."""
    odds = _THIRDS**tilt
    few = np.append((1 - contrary) * odds / odds.sum(), contrary)
    return np.append((1 - shared) * few, shared)

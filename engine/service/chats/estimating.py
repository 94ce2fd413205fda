"""What is stored beside the answers. Taps, sweeps and audits all get it from here."""

from engine.learning.belief import Belief, fit
from engine.learning.contradictions import fit_svm
from engine.learning.history import History
from engine.learning.prior import Prior
from engine.store.estimates import UNFITTED, Estimates


def estimate(
    prior_id: int,
    prior: Prior,
    history: History,
    belief: Belief | None = None,
    *,
    with_svm: bool = False,
) -> Estimates:
    """No reply needs the SVM, so a tap leaves it to be fitted once the chat pauses."""
    svm = packed_svm(prior, history) if with_svm else UNFITTED
    return Estimates(prior=prior_id, svm=svm, **(belief or fit(prior, history)).pack()._asdict())


def packed_svm(prior: Prior, history: History) -> bytes:
    return fit_svm(prior.scaling, history).astype("<f4").tobytes()

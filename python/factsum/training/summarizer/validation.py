"""The scores by which a summarizer's weights are chosen."""

from collections.abc import Sequence

from factsum.metrics.rouge import rouge
from factsum.models.folder import StoredModel
from factsum.summarization.corpus import Article
from factsum.summarization.limits import Limits
from factsum.summarization.loading import build_model
from factsum.summarization.stages import Choice


def validate(
    model: StoredModel, articles: Sequence[Article], threads: int, device: str = "cpu"
) -> dict[str, float]:
    """ROUGE of the weights as they will be stored, with no length limit; the mean comes first."""
    choices = build_model(model, device).choose([a.source for a in articles], Limits(), threads)
    return rouge_of(articles, choices, threads)


def rouge_of(
    articles: Sequence[Article], choices: Sequence[Choice], threads: int
) -> dict[str, float]:
    predictions = [
        [article.sentences[index] for index in choice.indices]
        for article, choice in zip(articles, choices, strict=True)
    ]
    scores = rouge(predictions, [article.reference for article in articles], threads=threads)
    means = {name: 100 * float(score.fmeasure.mean()) for name, score in scores.items()}
    return {"mean": sum(means.values()) / len(means), **means}

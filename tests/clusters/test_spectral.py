import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from kb_analytics.clusters import choosing
from kb_analytics.clusters.spectral import spectral_partitions
from kb_analytics.embeddings.vectors import unit
from kb_analytics.papers.cocluster import masked_cosines

pytestmark = pytest.mark.filterwarnings("error")


def planted(sizes, noise=0.1, seed=0):
    random = np.random.default_rng(seed)
    truth = np.repeat(np.arange(len(sizes)), sizes)
    return unit(np.eye(16)[truth] + random.normal(0, noise, (len(truth), 16))), truth


def test_planted_groups_are_found():
    vectors, truth = planted([9, 5, 7, 4])
    (labels,) = spectral_partitions(vectors @ vectors.T + 1, [4])
    assert sk.adjusted_rand_score(truth, labels) == 1


def test_one_eigendecomposition_gives_what_each_k_would_alone(monkeypatch):
    vectors, _ = planted([9, 5, 7, 4], noise=0.4)
    matrix = vectors @ vectors.T + 1
    alone = [spectral_partitions(matrix, [k])[0] for k in range(1, 11)]
    calls, eigh = [], np.linalg.eigh
    monkeypatch.setattr(np.linalg, "eigh", lambda m: calls.append(m) or eigh(m))
    assert np.array_equal(spectral_partitions(matrix, range(1, 11)), alone)
    assert len(calls) == 1


def test_too_few_clusters_for_the_islands_merge_the_most_alike():
    vectors, truth = planted([4, 4, 4], noise=0.02)
    vectors[truth == 2] = unit(vectors[truth == 2] + 2 * vectors[truth == 0])
    two, three = spectral_partitions(masked_cosines(vectors, truth[:, None] == truth), [2, 3])
    assert sk.adjusted_rand_score(truth, three) == 1
    assert sk.adjusted_rand_score(truth == 1, two) == 1


@given(st.integers(1, 12), st.floats(0, 1), st.integers(0, 1000))
def test_any_mask_gives_at_most_k_clusters(size, density, seed):
    random = np.random.default_rng(seed)
    vectors = unit(random.normal(size=(size, 3))) * (random.random((size, 1)) < 0.7)
    mask = np.triu(random.random((size, size)) < density)
    partitions = spectral_partitions(masked_cosines(vectors, mask | mask.T), range(1, size + 1))
    assert all(row.min() >= 0 and row.max() < k for k, row in enumerate(partitions, 1))
    assert len(set(partitions[-1])) == size


def test_the_silhouette_is_scikit_learns():
    vectors, _ = planted([6, 5, 1], noise=0.3)
    distance = sk.pairwise_distances(vectors)
    partitions = spectral_partitions(vectors @ vectors.T + 1, range(1, 8))
    expected = [sk.silhouette_score(distance, row, metric="precomputed") for row in partitions[1:]]
    assert choosing.silhouette(partitions, distance) == pytest.approx([0, *expected])


@pytest.mark.parametrize("sizes", [[6], [4, 3], [5, 3, 1], [1, 1, 1]])
def test_agreement_finds_k_with_no_gold(sizes):
    _, truth = planted(sizes)
    similarity = np.where(truth[:, None] == truth, 0.8, 0.2)
    np.fill_diagonal(similarity, 1)
    partitions = spectral_partitions(similarity, range(1, len(truth) + 1))
    assert choosing.agreement(partitions, similarity).argmax() + 1 == len(sizes)


def test_settling_moves_strays_home_and_sets_a_stranger_apart():
    _, truth = planted([4, 4, 1])
    similarity = np.where(truth[:, None] == truth, 0.8, 0.2)
    settled = choosing.settle(np.array([0, 0, 0, 1, 1, 1, 1, 1, 0]), similarity)
    assert sk.adjusted_rand_score(truth, settled) == 1

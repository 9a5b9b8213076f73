"""Rules over several piles, by their names."""

import bouton


def test_a_pass_is_a_column_and_no_pile() -> None:
    assert bouton.table("wythoff+pass", max=5).shape == (6, 6, 2)
    assert bouton.table("subtract:1,3+pass", max=5).shape == (6, 2)
    rows = bouton.p_positions("nim+pass", piles=2, max=2, sorted=True, where="c == 1")
    assert rows.tolist() == [[0, 0, 1], [1, 2, 1]]


def test_a_written_rule_and_a_theorem() -> None:
    assert bouton.solve("move:(a-k, 2*k) if k <= b", [20, 19], grundy=True).grundy == 7
    assert bouton.solve("euclid", [10**40, 1], grundy=True).grundy == 10**40

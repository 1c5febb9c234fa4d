from models.text import preformatted, table


def test_a_notebook_gets_wrapped_sentences_whole_rows_and_no_markup():
    rows = table(["name", "value"], [["<b>", "9" * 120]])
    lines = preformatted(f"{rows}\n  {'word ' * 30}").splitlines()
    assert lines[1] == f"  &lt;b&gt;   {'9' * 120}"
    assert [line.count("word") for line in lines[2:]] == [19, 11]

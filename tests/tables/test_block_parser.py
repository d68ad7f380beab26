import json
import random
import tracemalloc

import numpy as np

from service.common.errors import ServiceError
from service.tables import row_collector
from service.tables.block_parser import ROW_SENTINEL, BlockParser

EDGE_CASE_CELLS = [
    "", " ", "NA", "x", "X", '"x"', '"1"', '"', '""', ' "x"', '"a,b"', '"a\nb"', "1,5", "1.250",
    ".5", "+1", "01", "1e5", "1e999", "[1]", "1]", "{}", "true", "1 2", " 3 ", "\t4", "#", "\x00",
    "9" * 25, str(ROW_SENTINEL), ",", ";", "\n", "\r", "\ufeff1", "²", "label",
]  # fmt: skip


def generate_file(rng):
    feature_count, delimiter = rng.randint(1, 7), rng.choice(",,;\t |")
    decimal_separator = rng.choice(".," if delimiter != "," else ".")
    table = [
        [
            rng.choice(["1", "0", f"2{decimal_separator}5", f"-7{decimal_separator}25"])
            for _ in range(feature_count)
        ]
        + [rng.choice(["p", "q", '"q"'])]
        for _ in range(rng.randint(1, 8))
    ]
    if rng.random() < 0.5:
        table.insert(0, list("abcdefgh"[: feature_count + 1]))
    for _ in range(rng.randint(0, 3)):
        rng.choice(table)[rng.randint(0, feature_count)] = rng.choice(EDGE_CASE_CELLS)
    line_ending = rng.choice(["\n", "\n", "\r\n", delimiter + "\n"])
    options = {"missing": rng.choice(["drop", "refuse"]), "header": rng.choice([None, True, False])}
    if rng.random() < 0.5:
        options[rng.choice(["ignore", "features"])] = str(rng.randrange(feature_count))
    return "".join(delimiter.join(row) + line_ending for row in table), options


def read_result(read, text, options):
    try:
        table = read(text, **options)
    except ServiceError as error:
        return error.detail
    return table.X.tolist(), table.y, table.dropped_row_count


def test_block_parser_matches_row_parser_for_any_block_size(
    read_training, read_prediction, monkeypatch, case_count=3000
):
    rng = random.Random(1)
    for _ in range(case_count):
        text, options = generate_file(rng)
        read = rng.choice([read_training, read_training, read_prediction])
        monkeypatch.setattr(row_collector, "BLOCK_CHARACTERS", rng.choice([1, 20, 1000]))
        fast_result = read_result(read, text, options)
        with monkeypatch.context() as patch:
            patch.setattr(BlockParser, "parse_lines", lambda *_: None)
            assert fast_result == read_result(read, text, options), (text, options)


def test_numbers_parse_to_the_same_float64_as_json(read_training):
    rng = np.random.default_rng(0)
    numbers = (rng.normal(size=5000) * 10.0 ** rng.integers(-320, 300, 5000)).tolist()
    cells = [template % number for number in numbers for template in ("%r", "%.25e", "%.6f")]
    cells += ["9007199254740993", "18446744073709551615", "1" + "0" * 30, "4.9e-324"]
    expected = [[float(json.loads(cell))] for cell in cells]
    assert read_training("".join(f"{cell},p\n" for cell in cells)).X.tolist() == expected
    assert read_training("".join(f'"{cell}",p\n' for cell in cells)).X.tolist() == expected


def test_peak_memory_is_close_to_the_array_size(read_training):
    body = (b"0.123456," * 100 + b"p\n") * 20_000
    tracemalloc.start()
    table = read_training(body)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.3 * table.X.nbytes

import random
from datetime import date, datetime, timedelta

import pytest

from syntagma import extract
from syntagma.core.errors import FormatError
from syntagma.extract import Address, AmbiguityError, Quantity

ONES = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()
TENS = "- - twenty thirty forty fifty sixty seventy eighty ninety".split()
WESTERN = {"billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
INDIAN = {"crore": 10**7, "lakh": 10**5, "thousand": 1000, "hundred": 100}


def spelled(number, scales):
    for name, size in scales.items():
        if number >= size:
            count, rest = divmod(number, size)
            tail = f" {'and ' * (rest < 100)}{spelled(rest, scales)}" if rest else ""
            return f"{spelled(count, scales)} {name}{tail}"
    tens, ones = divmod(number, 10)
    return ONES[number] if number < 20 else TENS[tens] + f"-{ONES[ones]}" * bool(ones)


def test_numbers_read_back():
    chance = random.Random(0)
    for _ in range(300):
        number = chance.randrange(10 ** chance.randint(1, 10))
        for text in spelled(number, WESTERN), spelled(number, INDIAN), f"{number:,}":
            assert extract.normalize_number(text) == number
            assert extract.normalize_quantity(f"{text} rupees") == Quantity(number, "INR")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$5m", Quantity(5_000_000, "USD")),
        ("four crore, eighty-one lakh, two thousand", Quantity(48_102_000)),
        ("5 m", Quantity(5, "m")),
        ("₹1,00,000", Quantity(100_000, "INR")),
        ("2 crore 50 lakh", Quantity(25_000_000)),
        ("1.234,5 €", Quantity(1234.5, "EUR")),
        ("between 5 and 10 million dollars", Quantity(5_000_000, "USD", 10_000_000)),
        ("two and a half hours", Quantity(2.5, "h")),
        ("5 dollars and 50 cents", Quantity(5.5, "USD")),
        ("-3 °C", Quantity(-3, "°C")),
    ],
)
def test_quantities(text, expected):
    assert extract.normalize_quantity(text) == expected


def test_dates_read_back():
    chance = random.Random(0)
    forms = ["%d %B %Y", "%A, %B %d, %Y", "%b. %d %Y", "%Y-%m-%d", "%d-%b-%Y", "%d/%m/%Y"]
    for _ in range(300):
        moment = datetime(1900, 1, 1) + timedelta(minutes=chance.randrange(10**8))
        written = moment.strftime(chance.choice(forms) + chance.choice([" at %I:%M %p", " %H:%M"]))
        expected = moment.isoformat(timespec="minutes")
        assert extract.normalize_date(written, order="DMY") == expected
        found = extract.find_dates(f"We met on {written} in Rome.", order="dmy")
        assert [each.value for each in found] == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("March 2024", "2024-03"),
        ("twenty-first of May", "--05-21"),
        ("13/02/2024", "2024-02-13"),
        ("three days ago", "2024-02-29"),
        ("last Sunday", "2024-02-25"),
        ("next month", "2024-04"),
        ("Friday last week", "2024-02-23"),
        ("a week on Friday", "2024-03-15"),
        ("3 days before 2 March 2024", "2024-02-28"),
        ("the first Monday of May 2024", "2024-05-06"),
        ("the last Friday in May 2024", "2024-05-31"),
        ("tomorrow at 12 am", "2024-03-04T00:00"),
        ("3-5 March 2024", "2024-03-03/2024-03-05"),
        ("17:30 IST", "17:30+05:30"),
    ],
)
def test_dates(text, expected):
    assert extract.normalize_date(text, reference=date(2024, 3, 3)) == expected


@pytest.mark.parametrize("text", ["01/02/2024", "tomorrow", "5 o'clock", "Monday 5 March 2024"])
def test_unclear_dates_are_not_guessed(text):
    with pytest.raises(AmbiguityError):
        extract.normalize_date(text)
    (found,) = extract.find_dates(text)
    assert found.value is None
    assert found.problem


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "12345 Main St Apt 4B\r\nSt. Louis, MO 63101-1234",
            ("12345", "Main Street", "Apartment 4B", None, "St. Louis", "MO", "63101-1234", "US"),
        ),
        (
            "Flat 2, 10 Downing St, London SW1A2AA, UK",
            ("10", "Downing Street", "Flat 2", None, "London", None, "SW1A 2AA", "GB"),
        ),
        (
            "12 MG Road, Andheri West, Mumbai - 400 058, Maharashtra",
            ("12", "MG Road", None, "Andheri West", "Mumbai", "Maharashtra", "400058", "IN"),
        ),
    ],
)
def test_addresses(text, expected):
    assert extract.normalize_address(text) == Address(*expected)
    found = extract.find_addresses(f"Write to {text} today.")
    assert [each.value for each in found] == [Address(*expected)]


def test_internet_addresses():
    text = "See (https://A.org:443/x_(y)). Or mail a.B@C.org."
    assert extract.find_urls(text)[0].value == "https://a.org/x_(y)"
    assert extract.find_emails(text)[0].value == "a.B@c.org"


def test_values_of_entities():
    found = extract.values("Sales rose 5 pct to $2 million over 3 years, between 5 and 10 km away.")
    assert [str(each.value) for each in found] == ["5 %", "2000000 USD", "3 year", "5 to 10 km"]


@pytest.mark.parametrize("kind", ["number", "quantity", "date", "address", "email", "url"])
@pytest.mark.parametrize(
    "text", ["", "猫", "1/0", "1,2,3", "2 million 3 million", "30 February 2024", "javascript:x"]
)
def test_bad_values_are_refused(kind, text):
    with pytest.raises(FormatError):
        getattr(extract, f"normalize_{kind}")(text)


def test_finders_survive_any_text():
    chance = random.Random(0)
    pieces = """1 0 12 2024 99999 ½ 1/0 - to and a half point million $ km may March in days ago
        St , . : pm ² İ ſ Flat NY second third of next between k hundred feet inches""".split()
    for _ in range(1500):
        text = "".join(p + chance.choice(["", " ", " "]) for p in chance.choices(pieces, k=7))
        found = [*extract.find_dates(text, reference="2024-01-31"), *extract.find_addresses(text)]
        for each in [*found, *extract.find_quantities(text)]:
            assert text[each.start : each.end] == each.text
            assert (each.value is None) == bool(each.problem)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("tonight at 8", "2024-03-03T20:00"),
        ("this evening at 7:30", "2024-03-03T19:30"),
        ("tomorrow morning at 8", "2024-03-04T08:00"),
        ("last night at 11", "2024-03-02T23:00"),
        ("tonight at 1am", "2024-03-04T01:00"),
        ("tonight at midnight", "2024-03-04T00:00"),
        ("8 tonight", "2024-03-03T20:00"),
    ],
)
def test_a_part_of_the_day_settles_the_hour(text, expected):
    (found,) = extract.find_dates(f"See you at {text}, then.", reference="2024-03-03")
    assert (found.text, found.value) == (text, expected)


def test_a_house_number_is_no_hour_and_two_numbers_are_no_sum():
    (found,) = extract.find_dates("Come tonight at 10 Downing Street.", reference="2024-03-03")
    assert found.value == "2024-03-03"
    with pytest.raises(FormatError):
        extract.normalize_number("five and six")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is 5 000 km, or 12\u202f500 m.", ["5000 km", "12500 m"]),
        ("Rooms 12 500 and 13", ["12", "500", "13"]),
        ("5M users, 2B views and 5m of rope", ["5000000", "2000000000", "5 m"]),
        ("5G came after the 1990s, in her 60s, and took 60s", ["60 s"]),
        ("No one had COVID-19.", []),
        ("an hour and a half, 5 lb 4 oz and 3 min 30 sec", ["1.5 h", "5.25 lb", "3.5 min"]),
        ("It is $5.99/month.", ["5.99 USD"]),
        ("Seat 12B is free at 221B Baker Street.", []),
        ("three quarters of an hour", ["0.75 h"]),
    ],
)
def test_quantities_and_their_lookalikes(text, expected):
    assert [str(each.value) for each in extract.find_quantities(text)] == expected


@pytest.mark.parametrize("text", ["the first Monday of May", "two days after 5 May"])
def test_a_day_that_needs_a_year_has_no_value(text):
    (found,) = extract.find_dates(text, reference="2024-01-01")
    assert (found.text, found.value) == (text, None)


def test_one_number_may_have_spaces_between_its_groups():
    assert extract.normalize_number("12 500") == 12_500
    assert extract.normalize_quantity("1 250 000 €") == Quantity(1_250_000, "EUR")


@pytest.mark.parametrize(
    "text", ["5-3 March 2024", "2021-2019", "March 2024 at 5pm", "next week at 5pm"]
)
def test_no_backward_interval_and_no_time_without_its_day(text):
    with pytest.raises(FormatError):
        extract.normalize_date(text, reference="2024-01-01")


def test_what_only_looks_like_a_date_or_an_address():
    assert not extract.find_dates("They march 5 abreast. Troops march 20 miles.")
    assert not extract.find_addresses("In 2019 Wall Street fell.")


@pytest.mark.parametrize("around", ["“{}”", "‘{}’", "{}—it is", "{}。好", "**{}**", "`{}`"])
def test_a_web_address_ends_at_the_punctuation_of_prose(around):
    found = extract.find_urls(around.format("https://example.org/a"))
    assert [each.text for each in found] == ["https://example.org/a"]

"""From the ways that people name a language to its code."""

import re
import warnings

from factsum.errors import FactsumWarning, InputError

# ISO 639-1.
_CODES = frozenset(
    re.findall(
        r"\w+",
        """aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy
        da de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu
        hy hz ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb
        lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om
        or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw
        ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu""",
    )
)
_TABLE = """af afrikaans afr; am amharic amh; ar arabic ara العربية; bg bulgarian bul български;
    bn bengali bangla ben; ca catalan cat català; cs czech ces cze čeština; cy welsh cym wel;
    da danish dan dansk; de german deu ger deutsch; el greek ell gre ελληνικά; en english eng;
    es spanish spa español; et estonian est; eu basque eus baq; fa persian farsi fas per;
    fi finnish fin suomi; fr french fra fre français; ga irish gle; gu gujarati guj; he hebrew heb;
    hi hindi hin हिन्दी; hr croatian hrv; hu hungarian hun magyar; hy armenian hye arm;
    id indonesian ind; is icelandic isl ice; it italian ita italiano; ja japanese jpn 日本語;
    ka georgian kat geo; kk kazakh kaz; kn kannada kan; ko korean kor 한국어; la latin lat;
    lt lithuanian lit; lv latvian lav; ml malayalam mal; mr marathi mar; ms malay msa may;
    my burmese mya bur; ne nepali nep; nl dutch nld dut nederlands; no norwegian nor norsk;
    pa punjabi pan; pl polish pol polski; pt portuguese por português; ro romanian ron rum;
    ru russian rus русский; sk slovak slk slo; sl slovenian slovene slv; sr serbian srp;
    sv swedish swe svenska; sw swahili swa; ta tamil tam; te telugu tel; th thai tha;
    tl tagalog filipino tgl fil; tr turkish tur türkçe; uk ukrainian ukr українська; ur urdu urd;
    vi vietnamese vie; zh chinese mandarin zho chi 中文"""
_NAMED = {name: code for code, *names in map(str.split, _TABLE.split(";")) for name in names}


def language_code(language: object) -> str:
    """ "de" for "German", "DE", "de-DE" or "deu". It warns of a language that it does not know."""
    if not isinstance(language, str):
        raise InputError(f"language must be a name or a code such as 'en', not {language!r}")
    first = re.split(r"[-_.\s]", language.strip().casefold())[0]
    if first in _CODES or first in _NAMED:
        return _NAMED.get(first, first)
    message = f"unknown language {language!r}, so sentences are split as in English; try its code"
    warnings.warn(message, FactsumWarning, stacklevel=3)
    return "en"

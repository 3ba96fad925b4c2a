"""English words and phrases that show what a sentence does. The logic is elsewhere."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = _words(
    """about according across after against among around as at before between by despite during
    for from in inside into of on outside over since through throughout to under until upon
    with within without last next"""
)
OPENERS = PREPOSITIONS | _words("although because if once though unless when whenever where while")
JOINERS = _words("and because but if or so unless when where whereas which while who")
PERSONAL = _words("he she his her him himself herself")
FUNCTION_WORDS = (
    OPENERS
    | JOINERS
    | PERSONAL
    | _words(
        """a all also an another any are be been being both can could did do does each either even
        every few had has have here how however i is it its just many may me might more most much
        must my neither no nor not note now often one only other our perhaps please s several shall
        should some sometimes still such than that the their them then there these they this those
        thus today too us very was we were what why will would yes yet you your"""
    )
)
EMPTY_WORDS = FUNCTION_WORDS | _words(
    """use used uses using like get make want need way new two first see example following
    different okay yeah gonna kind sort thing things know think really going something
    actually mean well"""
)
DEMONSTRATIVES = _words("this these those such latter former aforementioned")
POINTERS = DEMONSTRATIVES | _words("that it its they their them")
# Matched against a sentence's words in lower case, with spaces between them.
POINTS_NOWHERE = re.compile(
    r"this (?:(?:\w+ ){0,2}(?:paper|article|document|report|study|guide|manual|tutorial|note|post"
    r"|page|book|chapter|vignette|howto|essay|memo|proposal|rfc|specification|licen[cs]e"
    r"|agreement|policy|lecture|talk|section|faq|pep|spec"
    r"|manuscript|survey|review|introduction|readme)\b|work\b"
    r"|is (?:an?|the) (?:\w+ ){0,2}(?:overview|introduction|guide|manual|tutorial|summary"
    r"|documentation|specification|description) (?:of|to|for|on)\b"
    r"|terms of|week|month|year|season|morning|afternoon|evening|summer|winter|spring|autumn"
    r"|quarter|\w+day\b|century)|these (?:terms|days)\b|those (?:who|whose|that|which|of|with|in"
    r"|\w+ed)\b|such (?:as|that)\b|former (?!is|was|has|are|were|can|,)|it (?:(?:is|s|was|(?:can"
    r"|may|might|will|would|should|must|has|had) (?:\w+ )?be(?:en)?|becomes|became"
    r"|remains) (?:not |also |now |often |very |more |still |\w+ly )*(?:(?:im)?possible|important"
    r"|necessary|easy|easier|hard|difficult|(?:un)?clear|(?:un)?likely|common|essential|best"
    r"|better|true|time|worth|known|recommended|advisable|useful|vital|crucial|believed|thought"
    r"|estimated|understood|a good idea) (?:to|that|for|whether|how|why|if|\w+ing)\b|turn(?:s"
    r"|ed) out|(?:seems|appears) that|(?:rain|snow)(?:s|ed)\b)"
)
CONNECTIVE = re.compile(
    r"(?:by comparison|in this way|to this end|despite that|even worse|on top of that"
    r"|there (?:is|are|s|was|were) also"
    r"|(?:included|provided|described|discussed|shown|listed) (?:here )?(?:is|are))\b"
    r"|(?:well|second|third|fourth|next|later|earlier|rather|no|now|worse|both) ,|"
    r"(?:but|and|or|nor|yet|so(?! far| called)|also|then|thus|hence|instead(?! of)|moreover|still"
    r"|further(?:more)?|besides|likewise|similarly|consequently|accordingly|additionally"
    r"|conversely|alternatively|meanwhile|afterwards?|subsequently|finally|lastly|indeed|again"
    r"|here|plus|anyway|another|others|neither|specifically|namely|unfortunately|fortunately"
    r"|even so|even then|yes|otherwise|which(?! of)|of course|if so|if not|to do so|doing so"
    r"|after all|as well(?! as)|(?:first|second|third|fourth)ly|first(?= ,)"
    r"|both (?:are|were|have|had|can)|for (?:example|instance)"
    r"|as an? (?:result|consequence|example)(?! of)|in (?:addition|contrast|response|return"
    r"|comparison)(?! to| with| for)|by contrast|in (?:particular|fact|turn|other words|either"
    r"|both cases|any case|short|that|effect)|on the (?:other hand|contrary)|at (?:the same time"
    r"|that)|(?:by|since|until|back) then|more (?:specifically|precisely|generally|importantly)"
    r"|(?:in )?the (?:same|other|rest|pair)|the (?:second|third|next|last|first|two) (?:is|are"
    r"|was|were|one|step|case|form|way)|the (?:reason|result|idea|problem|answer|difference|point"
    r"|solution|question|trick) (?:here )?(?:is|was)|an? (?:second|third|similar|further|related)"
    r"|the (?:(?:most|least) \w+|second|third|fourth|first|last|final|main|other) (?:one|reason"
    r"|example|option|approach|alternative)s? (?:is|are|was|were)|one (?:\w+ )?(?:solution|option"
    r"|reason|way|approach) (?:is|would)|(?:most|some|many|all|each|none|both|one) of (?:them"
    r"|these|those)|as (?:such|mentioned|noted|before)|in (?:other cases|exchange|all cases)"
    r"|one (?:such|other|example)|each one|an? consequence|e g|i e|(?:\w+ ){1,2}(?:bit|while"
    r"|hours|minutes|days?|weeks?|months?|years?) (?:later|earlier))\b"
    r"|(?:\w+ ){0,8}(?:, )?(?:however|therefore|nevertheless|nonetheless|on the other hand"
    r"|likewise|meanwhile|consequently|in turn|by contrast|, for (?:example|instance)(?= ,)"
    r"|, though(?= ,)|, too)\b"
)

PEOPLE = _words(
    """actor actress author boy brother captain chairman chairwoman chancellor chief child coach
    daughter director doctor driver father friend girl governor husband judge king lady lawyer
    leader man manager mayor minister mother mr mrs ms officer owner patient person player
    president prince princess professor queen secretary senator singer sister son spokesman
    spokeswoman student suspect teacher teenager treasurer user victim wife woman writer
    developer maintainer"""
)
PERSONS_DO = _words(
    """said says told spoke asked added wrote met joined denied argued admitted replied thinks
    thought believes works worked lives lived died won left arrived came is was has had"""
)
NO_NAMES = FUNCTION_WORDS | _words(
    """monday tuesday wednesday thursday friday saturday sunday january february march april june
    july august september october november december nobody everyone everybody someone nothing
    everything two three four five later earlier yesterday asked"""
)
BEFORE_THINGS = _words("the a an in at on near from into across")

# A sentence that says what its document is for, or what was found.
PURPOSE = re.compile(
    r"\b(?:this|the present|our) (?:\w+ )?(?:paper|article|document|report|study|guide|manual"
    r"|note|tutorial|post|page|chapter|vignette|howto|essay|memo|proposal|rfc|specification|work"
    r"|lecture|section|book|text|file|faq|pep|spec)"
    r"(?:,? (?:we|I)\b| (?:\w+ly |will |also )?(?:describ|explain|discuss|present"
    r"|introduc|propos|show|provid|cover|examin|outlin|defin|giv|review|summari|argu|aim|find"
    r"|offer|illustrat|attempt|tri|detail|specif|document|contain|address|deal|focus|look"
    r"|is (?:to|about|an?|intended|meant|aimed)\b))"
    r"|\bnew [^.]{5,150} (?:is|are) (?:introduced|presented|proposed|described)\b"
    r"|\bwe (?:\w+ly )?(?:propose|present|introduce|describe|show|sought|investigated?"
    r"|reformulate|develop|study|studied|examined?|report|argue|found|find|conclude|recommend"
    r"|decided|agreed)\b|\b(?:aim|goal|purpose|objective)s? of (?:this|the|our) [\w ]{1,30} (?:is"
    r"|was|are) to\b|\b(?:results?|findings) (?:\S+ ){0,4}(?:show|suggest|indicate|finds?)"
    r"|\bin (?:summary|conclusion)\b|\btoday,? (?:we|I)\b.{0,20}\b(?:cover|talk|discuss|look)"
    r"|\bhereby grants?\b|\bwe(?:['’]re| are) (?:here to|developing|working on)|\bwe(?:['’]ve"
    r"| have) (?:decided|agreed)",
    re.IGNORECASE,
)
DEFINES = re.compile(
    r"\b(?:is|are) (?:an?|the) |\b(?:provides|allows?|enables?|lets|refers to|consists of)\b"
)
STRESSES = re.compile(
    r"\b(?:main|key|essential|fundamental|primary|central|principal|most important|major"
    r"|advantages?|designed to|intended to|goals?|purpose|our aim|[Yy]ou (?:may|must)|must)\b"
)
# A sentence that is about the page, and not about its subject.
POINTS_AWAY = re.compile(
    r"\b(?:see|refer to|consult|visit|please|thanks?|welcome|click|contact|let['’]s"
    r"|let us|suppose|imagine|assume|recall|consider (?:an?|the)|e\.g\. $|following|follows"
    r"|preceding|(?:next|previous|last|later|remaining|other) (?:few )?(?:sub)?(?:sections?"
    r"|examples?)|(?:next|previous) chapter|for (?:more |further )?(?:details|information)"
    r"|organi[sz]ed as|(?:rest|remainder) of th\w+|\w+ed there|we hope|your convenience"
    r"|can be found|assumes|we (?:will )?(?:call|refer|denote|use the term))\b|^the (?:code"
    r"|example|output|result|script|snippet|function|call|command|figure|table|plot)s? |^(?:get"
    r"|set|run|try|type|create|open|check|read|look|say|take|compare|notice|remember) "
    r"|^(?-i:[A-Z][a-z]+s) (?:to )?(?:the|an?) |\bhere\b",
    re.IGNORECASE,
)
ANNOUNCES = re.compile(r"\b(?:several|multiple|two|three|four|a few|a number of)(?: \w+){1,2}\.$")
POINTS_AT_THE_PAGE = re.compile(
    r"\b(?:above|below)\b(?! (?:the|an?|\d+)\b)|\bearlier(?:[.,;)]| in th)|\b(?:section|chapter"
    r"|figure|fig\.|table|appendix|equation|listing|example|step)s? \(?[A-Z]?\d",
    re.IGNORECASE,
)
ABOUT_THE_COPY = re.compile(
    r"\b(?:preprint|reprint|(?:modified|updated|shortened|earlier|online) version of|published in"
    r"|originally (?:published|appeared)|corresponds to \w+ version|version was compiled"
    r"|ratified on|(?:may|can) be (?:freely )?(?:re)?distributed|permitted to copy"
    r"|(?:dual-)?licensed under|^note\b|were added in|creative commons|free software[;:] you can"
    r"|without any warranty|last (?:updated|modified)|permission is (?:hereby )?granted"
    r"|copy of the licen[cs]e|under the terms of|public domain|work in progress|mailing list"
    r"|(?:new(?:er|est)|latest|current|recent) (?:versions?|cop(?:y|ies)) of this|bug reports?"
    r"|(?:rewrite|translations?) of this|translations? (?:is|are|may be) available"
    r"|(?:comments|feedback|suggestions|corrections|contributions) (?:\w+ ){0,4}(?:welcome"
    r"|appreciated)|this (?:document(?:ation)?|tutorial|manual|guide|page|translation) (?:is|may"
    r"|will|has) (?:\w+ ){0,2}(?:outdated|out of date|obsolete|(?:in|not )complete|dropped|moved"
    r"|available|maintained|written by)|are to be interpreted as|home ?page"
    r"|requires? (?:\S+ ){1,3}[\d.]+ or (?:later|newer|higher)|this document does(?: not|n['’]t))",
    re.IGNORECASE,
)
GLOSSES = re.compile(
    r"^(?:An? |The )?[\"“][^\"”]{1,40}[\"”].{0,40}\b(?:means?|refers?|represents)\b"
)
LEANS_A_LITTLE = re.compile(
    r"^(?:First|Next|I|Some|One|Each|When|If|As|To)\b|\b(?:also|too|again|another|instead|still"
    r"|then|thus|hence|same|similar|further|additional|these|this|such an?|the (?:two|three|other"
    r"|above|example)|as well)\b"
)
TAKES_THE_FLOOR = re.compile(r"(?:(?:okay|ok|so|and|well|yeah|right|now|um|uh)\b[ ,]*)*", re.I)
# In speech: a look back, an example, or people's introducing themselves.
ASIDE = re.compile(
    r"\b(?:yesterday|last (?:time|lecture)|we (?:already|saw)|for example|sorry|my name"
    r"|I don['’]t (?:\w+ )?know)\b",
    re.IGNORECASE,
)
HESITATES = re.compile(
    r"\b(?:(\w{2,}),? \1\w*|kind of|sort of|you know|I mean|like|okay|yeah|stuff|things?"
    r"|something|just|maybe|I think|I guess|whatever|actually|basically)\b",
    re.IGNORECASE,
)
# A lead-in whose list is not the writer's own claims.
DISOWNS = re.compile(
    r"\b(?:said|says?|told|claim\w*|alleg\w+|argu\w+|myths?|misconceptions?|not|never|avoid|if"
    r"|unless|prohibited|wrote|provided that|conditions)\b|n['’]t\b|\b(?:may|can|must|shall"
    r"|should|will|to|by|for|of|reasons):$"
)

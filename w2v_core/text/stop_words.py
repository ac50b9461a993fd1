"""Function words, which say how a sentence is built and not what it is about."""

_ENGLISH = """
a an the this that these those each every either neither some any all both few many much more most
other another such own same no nor not only very too so than then there here now just also again
i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his himself
she her hers herself it its itself they them their theirs themselves
who whom whose which what when where why how
am is are was were be been being have has had having do does did doing
will would shall should can cannot could may might must
and or but if because as while until although though whether yet
of at by for with without within about against between among into onto through during before after
above below to from up upon down in out on off over under
i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's she'd
she'll it's they're they've they'd they'll that's there's what's who's let's
isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't won't wouldn't shouldn't
can't couldn't mustn't
"""


def english_stop_words() -> tuple[str, ...]:
    """English function words: articles, pronouns, auxiliaries, conjunctions and prepositions."""
    return tuple(sorted(_ENGLISH.split()))

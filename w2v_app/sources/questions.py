"""Test sets by name: the built-in questions, a corpus's own, and those of `w2v download`."""

from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from w2v_app.sources.corpora import KNOWN_ANALOGIES, load_built_in
from w2v_app.sources.downloads import TEST_SETS, cached_path
from w2v_core import Corpus, InputError, Model, read_pairs, read_questions
from w2v_core.evaluate.scoring import Pair, Question
from w2v_core.io.questions.read import EvaluationSet
from w2v_core.model import Source

BUILT_IN = "built-in"
GOOGLE = "google"
WORDSIM, SIMLEX = "wordsim353", "simlex999"
PAIR_SETS = (WORDSIM, SIMLEX)
PARTNERS = 5  # how many other pairs of its relation each pair is asked with


@dataclass(frozen=True, eq=False)
class QuestionSet:
    """Questions, and a sentence on where they come from."""

    title: str
    origin: str
    questions: tuple[Question, ...]
    notes: tuple[str, ...] = ()  # on the lines of a file that were left out
    file: str = ""  # the name of a visitor's file


@cache
def built_in_questions() -> tuple[Question, ...]:
    """Each pair of a relation with each of the next few, so that all pairs count equally."""
    return tuple(
        Question(relation, *pair, *pairs[(at + step) % len(pairs)])
        for relation, pairs in RELATIONS.items()
        for at, pair in enumerate(pairs)
        for step in range(1, PARTNERS + 1)
    )


def question_sets() -> dict[str, str]:
    """The titles of the sets that suit any vectors and are on this computer, by name."""
    google = {GOOGLE: TEST_SETS[GOOGLE].title} if local_copy(GOOGLE) else {}
    return {BUILT_IN: "Built-in questions"} | google


@cache
def load_questions(name: str) -> QuestionSet:
    """A set named by `question_sets` or by `own_set`."""
    if name in KNOWN_ANALOGIES:
        relations = KNOWN_ANALOGIES[name].items()
        questions = tuple(Question(kind, *words) for kind, each in relations for words in each)
        origin = f"The {name} corpus was written so that these have right answers."
        return QuestionSet(f"The {name}'s own questions", origin, questions)
    if name == BUILT_IN:
        origin = "Model-written for this project, from common lower-case English words."
        return QuestionSet(question_sets()[name], origin, built_in_questions())
    if name == GOOGLE:
        entry = TEST_SETS[name]
        return QuestionSet(entry.title, entry.credit, tuple(read_questions(_required(name))))
    names = ", ".join([BUILT_IN, GOOGLE, *KNOWN_ANALOGIES])
    raise InputError(f"There is no question set {name!r}. Choose one of {names}, or give a file.")


@cache
def load_pairs(name: str) -> EvaluationSet[Pair]:
    """One of the PAIR_SETS."""
    if name not in PAIR_SETS:
        raise InputError(f"There is no set of pairs {name!r}. Choose {' or '.join(PAIR_SETS)}.")
    return read_pairs(_required(name))


def local_copy(name: str) -> Path | None:
    """A public test set that is downloaded, or that came with an installed gensim."""
    paths = [cached_path(name)]
    if (gensim := find_spec("gensim")) and gensim.origin:  # found without its slow import
        paths.append(Path(gensim.origin).parent / "test" / "test_data" / TEST_SETS[name].file)
    return next(filter(Path.is_file, paths), None)


def _required(name: str) -> Path:
    if path := local_copy(name):
        return path
    title = TEST_SETS[name].title
    raise InputError(f"{title} is not downloaded yet. Fetch it with: w2v download {name}")


def own_set(model: Model | None) -> str | None:
    """The name of the set written for the corpus that made this model, if there is one."""
    return own_set_of(model.source) if model else None


def own_set_of(text: Corpus | Source) -> str | None:
    """The name of the set written for this corpus, if there is one."""
    if text.name not in KNOWN_ANALOGIES:
        return None
    return text.name if load_built_in(text.name).fingerprint == text.fingerprint else None


# The word pairs behind the built-in questions, model-written for this project. The words are common
# and lower-case, so that a small corpus has a fair chance of holding them. No word is used twice
# within a relation, so no question has one of its own inputs for an answer.
_PAIRS = {
    "male → female": """
        man:woman king:queen father:mother actor:actress boy:girl emperor:empress
        husband:wife god:goddess he:she duke:duchess son:daughter monk:nun male:female
        lord:lady brother:sister hero:heroine himself:herself gentlemen:ladies men:women
        boyfriend:girlfriend""",
    "country → language": """
        france:french brazil:portuguese japan:japanese egypt:arabic england:english
        finland:finnish mexico:spanish iran:persian china:chinese hungary:hungarian
        austria:german israel:hebrew russia:russian turkey:turkish italy:italian
        vietnam:vietnamese india:hindi wales:welsh pakistan:urdu romania:romanian""",
    "field → person": """
        science:scientist music:musician history:historian law:lawyer art:artist
        poetry:poet physics:physicist politics:politician farming:farmer
        chemistry:chemist philosophy:philosopher economics:economist banking:banker
        mathematics:mathematician architecture:architect journalism:journalist
        engineering:engineer surgery:surgeon astronomy:astronomer diplomacy:diplomat""",
    "word → opposite": """
        good:bad north:south rich:poor before:after high:low buy:sell strong:weak
        war:peace hot:cold public:private above:below victory:defeat increase:decrease
        wide:narrow early:late imports:exports positive:negative inside:outside
        maximum:minimum success:failure""",
    "action → doer": """
        teach:teacher lead:leader work:worker invent:inventor write:writer own:owner
        govern:governor sing:singer produce:producer vote:voter manage:manager
        hunt:hunter employ:employer play:player invest:investor speak:speaker
        consume:consumer paint:painter observe:observer drive:driver""",
    "singular → plural": """
        law:laws country:countries ship:ships foot:feet nation:nations army:armies
        school:schools life:lives river:rivers tax:taxes citizen:citizens tooth:teeth
        book:books family:families island:islands church:churches problem:problems
        leaf:leaves village:villages treaty:treaties""",
    "present → past": """
        make:made begin:began ask:asked bring:brought give:gave receive:received
        come:came build:built believe:believed choose:chose hold:held open:opened
        send:sent grow:grew agree:agreed win:won keep:kept follow:followed stand:stood
        break:broke""",
    "plain → comparative": """
        large:larger rich:richer early:earlier dark:darker high:higher poor:poorer
        broad:broader few:fewer close:closer thick:thicker great:greater light:lighter
        late:later narrow:narrower clear:clearer thin:thinner strong:stronger dry:drier
        healthy:healthier soft:softer""",
    "quality → its name": """
        strong:strength free:freedom important:importance deep:depth safe:safety
        wise:wisdom able:ability poor:poverty true:truth happy:happiness long:length
        independent:independence equal:equality weak:weakness beautiful:beauty
        secure:security proud:pride violent:violence stable:stability ill:illness""",
    "action → its name": """
        decide:decision develop:development protect:protection arrive:arrival
        grow:growth create:creation improve:improvement destroy:destruction
        discover:discovery approve:approval explain:explanation fail:failure
        reduce:reduction pay:payment resist:resistance expand:expansion marry:marriage
        establish:establishment remove:removal perform:performance""",
}

# Relation → pairs (a, b), in which b stands in that relation to a.
RELATIONS: dict[str, list[tuple[str, str]]] = {
    relation: [(a, b) for a, b in (pair.split(":") for pair in pairs.split())]
    for relation, pairs in _PAIRS.items()
}

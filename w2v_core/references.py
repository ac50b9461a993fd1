"""The works that a methods paragraph may cite, in APA style: "(Holm, 1979)"."""

import re

_WORKS = """
Antoniak, M., & Mimno, D. (2018). Evaluating the stability of embedding-based word similarities.
    Transactions of the Association for Computational Linguistics, 6, 107–119.
Arora, S., Liang, Y., & Ma, T. (2017). A simple but tough-to-beat baseline for sentence embeddings.
    Proceedings of ICLR 2017.
Benjamini, Y., & Hochberg, Y. (1995). Controlling the false discovery rate: A practical and powerful
    approach to multiple testing. Journal of the Royal Statistical Society: Series B, 57(1),
    289–300.
Besag, J., & Clifford, P. (1991). Sequential Monte Carlo p-values. Biometrika, 78(2), 301–304.
Bojanowski, P., Grave, E., Joulin, A., & Mikolov, T. (2017). Enriching word vectors with subword
    information. Transactions of the Association for Computational Linguistics, 5, 135–146.
Caliskan, A., Bryson, J. J., & Narayanan, A. (2017). Semantics derived automatically from language
    corpora contain human-like biases. Science, 356(6334), 183–186.
Chen, S. X., & Qin, Y.-L. (2010). A two-sample test for high-dimensional data with applications to
    gene-set testing. The Annals of Statistics, 38(2), 808–835.
Dunning, T. (1993). Accurate methods for the statistics of surprise and coincidence. Computational
    Linguistics, 19(1), 61–74.
Efron, B. (1979). Bootstrap methods: Another look at the jackknife. The Annals of Statistics, 7(1),
    1–26.
Field, C. A., & Welsh, A. H. (2007). Bootstrapping clustered data. Journal of the Royal Statistical
    Society: Series B, 69(3), 369–390.
Green, B., Hobbs, W., Avila, S., Rodriguez, P. L., Spirling, A., & Stewart, B. M. (2025). Measuring
    distances in high dimensional spaces: Why average group vector comparisons exhibit bias, and
    what to do about it. Political Analysis, 33(3), 266–273.
Holm, S. (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal of
    Statistics, 6(2), 65–70.
Khodak, M., Saunshi, N., Liang, Y., Ma, T., Stewart, B., & Arora, S. (2018). A la carte embedding:
    Cheap but effective induction of semantic feature vectors. Proceedings of ACL 2018, 12–22.
Kozlowski, A. C., Taddy, M., & Evans, J. A. (2019). The geometry of culture: Analyzing the meanings
    of class through word embeddings. American Sociological Review, 84(5), 905–949.
Levy, O., Goldberg, Y., & Dagan, I. (2015). Improving distributional similarity with lessons learned
    from word embeddings. Transactions of the Association for Computational Linguistics, 3, 211–225.
Lijffijt, J., Nevalainen, T., Säily, T., Papapetrou, P., Puolamäki, K., & Mannila, H. (2016).
    Significance testing of word frequencies in corpora. Digital Scholarship in the Humanities,
    31(2), 374–397.
Mikolov, T., Chen, K., Corrado, G., & Dean, J. (2013). Efficient estimation of word representations
    in vector space. arXiv:1301.3781.
Mikolov, T., Sutskever, I., Chen, K., Corrado, G., & Dean, J. (2013). Distributed representations of
    words and phrases and their compositionality. Advances in Neural Information Processing Systems,
    26, 3111–3119.
Morin, F., & Bengio, Y. (2005). Hierarchical probabilistic neural network language model.
    Proceedings of AISTATS 2005, 246–252.
Pennington, J., Socher, R., & Manning, C. D. (2014). GloVe: Global vectors for word representation.
    Proceedings of EMNLP 2014, 1532–1543.
Phipson, B., & Smyth, G. K. (2010). Permutation p-values should never be zero: Calculating exact
    p-values when permutations are randomly drawn. Statistical Applications in Genetics and
    Molecular Biology, 9(1), Article 39.
Rodriguez, P. L., Spirling, A., & Stewart, B. M. (2023). Embedding regression: Models for
    context-specific description and inference. American Political Science Review, 117(4),
    1255–1274.
Schönemann, P. H. (1966). A generalized solution of the orthogonal Procrustes problem.
    Psychometrika, 31(1), 1–10.
Székely, G. J., & Rizzo, M. L. (2014). Partial distance correlation with methods for
    dissimilarities. The Annals of Statistics, 42(6), 2382–2412.
"""


def _as_cited(work: str) -> str:
    authors, year = re.split(r"[()]", work)[:2]
    names = re.findall(r"(\w\w+),", authors)
    if len(names) < 3:
        return f"{' & '.join(names)}, {year}"
    has_two = names[0] == "Mikolov"  # papers of one year, which the second author tells apart
    return f"{names[0]}{f', {names[1]},' * has_two} et al., {year}"


REFERENCES = {_as_cited(work): work for work in _WORKS.replace("\n    ", " ").strip().split("\n")}

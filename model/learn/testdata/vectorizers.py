"""Fits each vectorizer's counterpart in scikit-learn, and gives the weights of the terms in every text."""

import json
import sys

from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

VECTORIZERS = {
    "tfidf-words": TfidfVectorizer(ngram_range=(1, 4)),
    "sublinear-1:4": TfidfVectorizer(ngram_range=(1, 4), sublinear_tf=True, max_df=0.5),
    "sublinear-1:6": TfidfVectorizer(ngram_range=(1, 6), sublinear_tf=True, max_df=0.5),
    "tfidf-chars": TfidfVectorizer(analyzer="char", ngram_range=(1, 6)),
    "word-counts": CountVectorizer(),
    "word-trigrams": CountVectorizer(ngram_range=(3, 3)),
    "char-trigrams": CountVectorizer(analyzer="char", ngram_range=(3, 3), max_features=1000),
    "token-trigrams": CountVectorizer(token_pattern=r"\S+", lowercase=False, ngram_range=(3, 3), max_features=500),
}

job = json.load(sys.stdin)
weights = {}
for name, vectorizer in VECTORIZERS.items():
    terms = vectorizer.fit(job["Texts"][: job["Training"]]).get_feature_names_out()
    rows = vectorizer.transform(job["Texts"])
    weights[name] = [{terms[i]: float(value) for i, value in zip(row.indices, row.data)} for row in rows]
json.dump(weights, sys.stdout)

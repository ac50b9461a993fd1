"""The guided path as it is drawn. Its steps and checks are in w2v_app/guide/.

card      the card above a page: a step's question, or the recap
verdict   the prediction against what the page showed
trail     the links between steps
"""

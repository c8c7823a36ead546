asking_the_model: This is more than a plain metric question, so the model is working on it.
too_many_rounds: The model found no answer in {rounds} rounds. Ask a narrower question.
model_removed: The model was removed while it was working. Set one, then ask again.
cut_off: The model's reply was cut off at its length limit. Ask a narrower question.
empty_reply: The model sent an empty reply. Ask again, or choose another model.

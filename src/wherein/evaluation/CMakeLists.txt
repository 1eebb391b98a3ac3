wherein_module(evaluation USES alignment search)

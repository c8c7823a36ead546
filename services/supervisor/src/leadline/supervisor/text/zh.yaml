asking_the_model: 这不是一个简单的指标问题，正在交给模型处理。
too_many_rounds: 模型在 {rounds} 轮内没有得出答案，请把问题问得更具体一些。
model_removed: 处理过程中模型配置被移除了，请重新设置模型后再问。
cut_off: 模型的回复因长度限制被截断，请把问题问得更具体一些。
empty_reply: 模型返回了空回复，请重试或更换模型。

from leadline.runtime.handlers import Handlers
from leadline.workspace.dashboards import editing, showing, store, subscribing

handlers = Handlers(store.plain, editing.handlers, showing.handlers, subscribing.handlers)

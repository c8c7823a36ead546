from dataclasses import dataclass

from leadline.contracts import identity as api
from leadline.contracts.access import Caller, Permission
from leadline.contracts.errors import Unauthenticated
from leadline.contracts.wire import Nothing, Page, Paged
from leadline.identity import accounts, audit, credentials, jwts
from leadline.identity.endpoints import Endpoints
from leadline.identity.quotas import Quotas
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.settings import Settings


@dataclass(frozen=True)
class Identity:
    settings: Settings
    endpoints: Endpoints
    quotas: Quotas


handlers = Handlers[Identity]()


async def subject(request: api.ForUser, call: Call) -> str:
    if request.user_id is None or request.user_id == call.caller.user_id:
        return call.caller.user_id
    call.caller.require(Permission.ADMINISTER)
    return (await accounts.get_user(call.db, request.user_id)).user_id


@handlers.of(api.CREATE_PROJECT)
async def create_project(_: Identity, request: api.NewProject, call: Call) -> api.Project:
    return await accounts.create_project(call.db, request)


@handlers.of(api.LIST_PROJECTS)
async def list_projects(_: Identity, request: Paged, call: Call) -> Page[api.Project]:
    return await accounts.list_projects(call.db, call.caller, request)


@handlers.of(api.CREATE_USER)
async def create_user(_: Identity, request: api.NewUser, call: Call) -> Caller:
    return await accounts.create_user(call.db, request)


@handlers.of(api.UPDATE_USER)
async def update_user(_: Identity, request: api.UserChange, call: Call) -> Caller:
    return await accounts.update_user(call.db, request)


@handlers.of(api.LIST_USERS)
async def list_users(_: Identity, request: Paged, call: Call) -> Page[Caller]:
    return await accounts.list_users(call.db, request)


@handlers.of(api.SET_ROLE)
async def set_role(_: Identity, request: api.RoleChange, call: Call) -> Nothing:
    await accounts.set_role(call.db, request.project_id, request.user_id, request.role)
    return Nothing()


@handlers.of(api.WHOAMI)
async def whoami(_: Identity, request: Nothing, call: Call) -> Caller:
    return call.caller


@handlers.of(api.RESOLVE_USER)
async def resolve_user(_: Identity, request: api.OfUser, call: Call) -> Caller:
    return await accounts.get_user(call.db, request.user_id)


@handlers.of(api.AUTHENTICATE)
async def authenticate(identity: Identity, request: api.Credential, call: Call) -> Caller:
    if jwts.is_one(request.token):
        return await jwts.authenticate(call.db, request.token, identity.settings.jwt_secret)
    return await credentials.authenticate(call.db, request.token)


@handlers.of(api.CREATE_API_KEY)
async def create_api_key(_: Identity, request: api.NewApiKey, call: Call) -> api.IssuedApiKey:
    issued = await credentials.issue(call.db, "key", await subject(request, call), request.name)
    return api.IssuedApiKey(key=issued.token, **issued.key.model_dump())


@handlers.of(api.LIST_API_KEYS)
async def list_api_keys(_: Identity, request: api.ForUser, call: Call) -> Page[api.ApiKey]:
    return Page(items=await credentials.list_keys(call.db, await subject(request, call)))


@handlers.of(api.REVOKE_API_KEY)
async def revoke_api_key(_: Identity, request: api.OfApiKey, call: Call) -> Nothing:
    await credentials.revoke_key(call.db, request.key_id, call.caller)
    return Nothing()


@handlers.of(api.REVOKE_CREDENTIALS)
async def revoke_credentials(_: Identity, request: api.ForUser, call: Call) -> Nothing:
    await credentials.revoke_all(call.db, await subject(request, call))
    return Nothing()


@handlers.of(api.CREATE_SIGN_IN_LINK)
async def create_sign_in_link(identity: Identity, request: api.ForUser, call: Call) -> api.SignInLink:
    issued = await credentials.issue(call.db, "link", await subject(request, call))
    # In the fragment, the token reaches no access log, and no chat app's link preview spends it.
    url = f"{identity.settings.public_url.rstrip('/')}/signin#{issued.token}"
    return api.SignInLink(url=url, expires_at=issued.expires_at)


@handlers.of(api.SIGN_IN)
async def sign_in(_: Identity, request: api.Credential, call: Call) -> api.WebSession:
    user_id = await credentials.spend(call.db, "link", request.token)
    if user_id is None:
        raise Unauthenticated("This sign-in link was used already, or has expired. `leadline login` makes another.")
    issued = await credentials.issue(call.db, "session", user_id)
    return api.WebSession(token=issued.token, expires_at=issued.expires_at)


@handlers.of(api.SIGN_OUT)
async def sign_out(_: Identity, request: api.Credential, call: Call) -> Nothing:
    await credentials.spend(call.db, "session", request.token)
    return Nothing()


@handlers.of(api.LIST_AUDIT)
async def list_audit(_: Identity, request: Paged, call: Call) -> Page[api.AuditEntry]:
    return await audit.read(call.db, request)

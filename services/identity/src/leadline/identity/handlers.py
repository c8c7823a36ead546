from dataclasses import dataclass

from leadline.contracts import identity as api
from leadline.contracts.access import Caller, Permission
from leadline.contracts.errors import Conflict
from leadline.contracts.wire import Nothing, Page, Paged
from leadline.identity import accounts, audit, credentials
from leadline.identity.endpoints import Endpoints
from leadline.identity.jwts import Jwts
from leadline.identity.quotas import Quotas
from leadline.runtime.database import Pool
from leadline.runtime.handlers import Call, Handlers
from leadline.runtime.settings import Settings


@dataclass(frozen=True)
class Identity:
    settings: Settings
    endpoints: Endpoints
    quotas: Quotas
    jwts: Jwts
    pool: Pool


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
async def create_user(_: Identity, request: api.NewUser, call: Call) -> api.Account:
    return await accounts.create_user(call.db, request)


@handlers.of(api.UPDATE_USER)
async def update_user(_: Identity, request: api.UserChange, call: Call) -> api.Account:
    return await accounts.update_user(call.db, request)


@handlers.of(api.LIST_USERS)
async def list_users(_: Identity, request: api.UsersWanted, call: Call) -> Page[api.Account]:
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
    return await accounts.resolve(call.db, request.user_id)


@handlers.of(api.GET_ACCOUNT)
async def get_account(_: Identity, request: api.ForUser, call: Call) -> api.Account:
    return await accounts.get_user(call.db, await subject(request, call))


@handlers.of(api.UPDATE_PROFILE)
async def update_profile(_: Identity, request: api.Profile, call: Call) -> api.Account:
    return await accounts.update_user(call.db, api.UserChange(user_id=call.caller.user_id, name=request.name))


@handlers.of(api.DEACTIVATE_USER)
async def deactivate_user(_: Identity, request: api.OfUser, call: Call) -> api.Account:
    if request.user_id in (accounts.FIRST_ADMIN, call.caller.user_id):
        raise Conflict(f"You cannot deactivate yourself or '{accounts.FIRST_ADMIN}': someone must be able to get in.")
    account = await accounts.set_active(call.db, request.user_id, False)
    await credentials.revoke_all(call.db, request.user_id)
    for each in api.DEACTIVATED.values():
        call.after_commit(each, request.user_id.encode())
    return account


@handlers.of(api.REACTIVATE_USER)
async def reactivate_user(_: Identity, request: api.OfUser, call: Call) -> api.Account:
    return await accounts.set_active(call.db, request.user_id, True)


@handlers.of(api.LIST_AUDIT)
async def list_audit(_: Identity, request: api.AuditWanted, call: Call) -> Page[api.AuditEntry]:
    return await audit.read(call.db, request)

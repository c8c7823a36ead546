# Chinese for the English words that databases use, so that a drafted model answers Chinese questions.
# Names are translated word by word, and the first word given is the one shown.

# Words in names
account: 账户 账号
action: 操作 行为
active: 活跃 有效
activity: 活动
actor: 演员
actual: 实际
ad: 广告
address: 地址
age: 年龄
agent: 客服 代理
airline: 航空公司
airport: 机场
album: 专辑
amount: 金额 总额 总金额
android: 安卓
app: 应用
application: 申请
appointment: 预约
approved: 已批准
area: 面积 区域
arrival: 到达
article: 文章
artist: 艺术家 歌手 艺人 音乐人 乐队
asset: 资产
assignee: 负责人
author: 作者
average: 平均
balance: 余额
bank: 银行
batch: 批次
bill: 账单
billing: 账单 开票
birth: 出生
bonus: 奖金
book: 图书 书
booking: 预订
branch: 分店 分支
brand: 品牌
browser: 浏览器
budget: 预算
buyer: 买家
byte: 字节 字节数
campaign: 活动
cancelled: 已取消 取消
capacity: 容量
capital: 首都
car: 汽车
card: 卡
carrier: 承运商
cart: 购物车
cash: 现金
category: 类别 品类 分类 类目
channel: 渠道
charge: 费用
city: 城市
claim: 理赔
class: 班级
click: 点击 点击量
client: 客户
close: 收盘
closed: 已关闭 关闭
code: 代码 编码
color: 颜色
comment: 评论
commission: 佣金
company: 公司
completed: 已完成 完成
composer: 作曲家 作曲者 作曲
contact: 联系人
continent: 大洲
contract: 合同
conversion: 转化
cost: 成本
count: 数 数量
country: 国家 国 国家地区
county: 县
coupon: 优惠券
course: 课程
created: 创建
credit card: 信用卡
credit: 信用
currency: 币种 货币
customer: 客户 顾客
daily: 每日
date: 日期
day: 天
deal: 交易
delivered: 已送达 送达
delivery: 配送
department: 部门
departure: 出发
deposit: 存款
description: 描述
desktop: 桌面端
destination: 目的地
device: 设备
director: 导演
discount: 折扣
distance: 距离
district: 区
doctor: 医生
download: 下载
driver: 司机
due: 到期
duration: 时长 播放时长 长度
email: 邮箱 邮件
employee: 员工 雇员
end: 结束
enrollment: 报名
error: 错误
event: 事件
exchange: 交易所
expense: 支出 费用
failed: 失败
fare: 车费
fax: 传真
fee: 手续费 费用
female: 女 女性
file: 文件
film: 电影
first name: 名字
flight: 航班
format: 格式
freight: 运费
full name: 全名 姓名
game: 游戏
gender: 性别
genre: 流派 曲风 音乐类型 音乐流派 风格
grade: 等级 年级
gross: 毛
group: 组 分组
guest: 客人
height: 高度
hire: 入职
hired: 入职
hospital: 医院
hotel: 酒店
hour: 小时
id: 编号 ID
impression: 曝光 曝光量
inactive: 不活跃
income: 收入
industry: 行业
install: 安装
inventory: 库存
invoice: 发票 账单
invoice line: 发票明细 发票行 发票明细行 账单明细
item: 商品 项目
job: 职位
joined: 加入
language: 语言
last name: 姓氏
lead: 线索
length: 长度 时长
level: 等级
like: 点赞
line: 明细 行
list price: 标价
loan: 贷款
location: 地点
login: 登录
male: 男 男性
manager: 经理 上级
manufacturer: 制造商
margin: 利润率
market: 市场
media: 媒体
media type: 媒体类型 媒体格式 媒介类型 文件格式 文件类型
member: 会员
merchant: 商户 商家
message: 消息
method: 方式
millisecond: 毫秒 毫秒数
minute: 分钟
mobile: 移动端
model: 型号
month: 月份
movie: 电影
name: 名称 名字 姓名
net: 净
notification: 通知
number: 编号
office: 办公室
offline: 线下
online: 线上
open: 开盘
order: 订单
average order value: 客单价
order item: 订单明细
order line: 订单明细
ordered: 下单
organization: 组织
origin: 出发地
os: 操作系统
owner: 所有者
page: 页面
paid: 已支付 已付款 支付
partner: 合作伙伴
passenger: 乘客
patient: 患者
payment: 支付 付款
pending: 待处理
person: 人员
buy: 买 购买
sold: 卖出 售出 卖 卖出去
written by: 作曲 创作
phone: 电话
plan: 套餐
platform: 平台
player: 玩家 人
playlist: 播放列表 播放清单 歌单
point: 积分
population: 人口
position: 职位
post: 帖子
postal code: 邮编 邮政编码
price: 价格 售价
priority: 优先级
product: 产品 商品
profit: 利润
project: 项目
promotion: 促销
province: 省份 省
publisher: 出版社
purchase: 购买
quantity: 数量
rank: 排名
rate: 率
rating: 评分
reason: 原因
receiver: 接收方
record: 记录
refund: 退款
refunded: 已退款
region: 地区 区域 大区
registered: 注册
registration: 注册
release: 发布
rent: 租金
rental: 租赁
rep: 代表
request: 请求
reservation: 预订
restaurant: 餐厅
result: 结果
return: 退货
returned: 已退货
revenue: 收入 营收 销售额 销售收入 营业额 销售金额 业绩
review: 评价
ride: 行程
role: 角色
room: 房间
route: 路线
salary: 工资 薪资
sale: 销售 销售额
school: 学校
score: 分数 得分
season: 赛季
seat: 座位
second: 秒
sector: 板块
segment: 细分
seller: 卖家
sender: 发送方
server: 服务器 区服
service: 服务
session: 会话
severity: 严重程度
share: 份额
ship: 发货
shipment: 发货
shipped: 已发货 发货
shipping: 配送 收货
shop: 店铺
signed up: 注册
signup: 注册
size: 大小 尺寸 体积
song: 歌曲 歌
source: 来源
speed: 速度
spend: 消费 花费 消费金额 消费额 消费总额
spending: 消费金额 消费额
staff: 员工
stage: 阶段
start: 开始
state: 州 省
station: 站点
status: 状态
stock: 库存
store: 门店
street: 街道
student: 学生
subject: 科目
subscriber: 订阅者
subscription: 订阅
subtotal: 小计
success: 成功
supplier: 供应商
support: 支持 客服
support rep: 客服代表 客服专员 销售支持 客户经理 支持代表 销售代表 客服
tag: 标签
task: 任务
tax: 税 税额
teacher: 教师
team: 团队
temperature: 温度
territory: 区域
ticket: 工单
tier: 层级
time: 时间
tip: 小费
title: 标题 职位 头衔
topic: 主题
total: 总额 总金额
track: 曲目 歌曲 音轨 单曲 歌
transaction: 交易
transfer: 转账
trip: 行程
type: 类型
unit: 单位
unit price: 单价
unit sold: 销量 售出数量 卖出数量 销售量 销售数量
updated: 更新
user: 用户 人
value: 价值
vehicle: 车辆
vendor: 供应商
version: 版本
video: 视频
view: 浏览量
visit: 访问
visitor: 访客
volume: 成交量
vote: 票数
wallet: 钱包
warehouse: 仓库
web: 网页
week: 周
weight: 重量
width: 宽度
year: 年份
zone: 区域

# Words in values
blues: 布鲁斯 蓝调
classical: 古典 古典乐 古典音乐
clothing: 服装
comedy: 喜剧
drama: 剧情
electronics: 电子产品
food: 食品
furniture: 家具
heavy metal: 重金属
hip hop: 嘻哈
jazz: 爵士 爵士乐
latin: 拉丁 拉丁音乐
metal: 金属 金属乐
pop: 流行 流行乐 流行音乐
punk: 朋克
reggae: 雷鬼
rock: 摇滚 摇滚乐
soundtrack: 原声带
sports: 体育
toys: 玩具
east: 东部
west: 西部
north: 北部
south: 南部
asia: 亚洲
europe: 欧洲
africa: 非洲
beijing: 北京
shanghai: 上海
london: 伦敦
paris: 巴黎
berlin: 柏林
new york: 纽约
tokyo: 东京
toronto: 多伦多
sydney: 悉尼
california: 加州 加利福尼亚

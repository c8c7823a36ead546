cut_name: "{name}-仅前{shown}行-共{total}行"
left_out: 无法读取 {project} 的数据：{reason}
